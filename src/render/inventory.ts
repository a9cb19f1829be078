import { basename } from "node:path";
import type { Definition } from "../config/catalogue.ts";
import type { Project } from "../config/project.ts";
import { assetText } from "../core/assets.ts";
import { SHARED_INSTRUCTIONS } from "../core/layout.ts";
import { adoptedContent } from "../manifest/adopted.ts";
import { type Entry, isAdopted, loadManifest } from "../manifest/manifest.ts";
import { splitFrontMatter } from "../markdown/front_matter.ts";
import { hashFiles } from "../platform/hash.ts";
import { estimateTokens } from "../platform/text.ts";
import { renderComponents, type RenderedComponent } from "./components.ts";

/** Estimated tokens: on every run, and more when the component is used. */
export interface ContextCost {
  always: number;
  on_use: number;
}

export interface ComponentState {
  entry: Entry;
  /** Undefined for an adopted component, and for one that is no longer configured. */
  definition?: Definition;
  /** Of today's content, which for an adopted component may differ from the entry's. */
  hash: string;
  tokens: ContextCost;
  /** Whether its eval has any scenario. */
  scenarios: boolean;
}

/** Each component of the manifest as it is today. */
export function inventory(project: Project): ComponentState[] {
  const rendered = new Map(
    renderComponents(project).components.map((item) => [item.definition.id, item]),
  );
  return loadManifest(project.files).manifest.components.map((entry) => {
    const scenarios = hasScenarios(project, entry.eval);
    if (isAdopted(entry)) {
      const content = adoptedContent(project.root, entry);
      return { entry, hash: hashFiles(content), tokens: adoptedCost(entry, content), scenarios };
    }
    const component = rendered.get(entry.id);
    const tokens = component ? contextCost(component) : { always: 0, on_use: 0 };
    return {
      entry,
      definition: component?.definition,
      hash: component?.hash ?? entry.hash ?? "",
      tokens,
      scenarios,
    };
  });
}

export function contextCost(
  { definition, body, alwaysLoaded, artifacts }: RenderedComponent,
): ContextCost {
  const { kind, name, purpose, description = purpose } = definition;
  const kept = artifacts.find(({ overridden }) => overridden)?.content;
  if (alwaysLoaded) {
    return {
      always: estimateTokens(artifacts.find(({ path }) => path === SHARED_INSTRUCTIONS)!.content),
      on_use: 0,
    };
  }
  const on_use = estimateTokens(kept ?? body);
  if (kind === "rule") return { always: 0, on_use };
  // A harness lists each skill and role by name and description, and loads the rest on use.
  return kind === "skill" || kind === "role"
    ? { always: estimateTokens(`${name}: ${description}`), on_use }
    : { always: 0, on_use: 0 };
}

export function adoptedCost(
  { kind, loaded }: Pick<Entry, "kind" | "loaded">,
  content: readonly { path: string; content: string }[],
): ContextCost {
  const main = content.find(({ path }) => basename(path) === "SKILL.md") ?? content[0];
  if (!main) return { always: 0, on_use: 0 };
  const total = estimateTokens(main.content);
  if (kind === "rule") {
    return loaded === "on-use" ? { always: 0, on_use: total } : { always: total, on_use: 0 };
  }
  if (kind !== "skill" && kind !== "role") return { always: 0, on_use: 0 };
  const head = splitFrontMatter(main.content).head ?? main.content;
  const listed = head.match(/^\s*"?(?:name|description)"?\s*[:=].*(?:\n[ \t]+[^"\s].*)*/gm) ?? [];
  const always = estimateTokens(listed.join("\n"));
  return { always, on_use: total - always };
}

/** Looks for a list item or a filled flow list, so that a broken file is still for `eval` to explain. */
function hasScenarios({ files }: Project, folder: string | undefined): boolean {
  if (!folder) return false;
  const path = `${folder.replace(/\/*$/, "")}/scenarios.yaml`;
  const text = (files.read(path) ?? assetText(path) ?? "").replace(/^\s*#.*$/gm, "");
  return /^[\s{]*["']?scenarios["']?\s*:\s*(?:#.*\s*)?(?:-|\[\s*[^\s\]]|[*&])/m.test(text);
}
