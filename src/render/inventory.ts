import type { Definition } from "../config/catalogue.ts";
import type { Project } from "../config/project.ts";
import { assetText } from "../core/assets.ts";
import { KINDS } from "../core/kinds.ts";
import { SHARED_INSTRUCTIONS } from "../core/layout.ts";
import { estimateTokens } from "../core/tokens.ts";
import { type LoadMap, loadMaps } from "../harness/load_map/load_map.ts";
import { adoptedContent } from "../manifest/adopted.ts";
import { type Costs, costsOf } from "../manifest/costs.ts";
import type { ContextCost } from "../manifest/loading.ts";
import { type Entry, isAdopted, loadManifest } from "../manifest/manifest.ts";
import { hashFiles } from "../platform/hash.ts";
import { renderComponents, type RenderedComponent } from "./components.ts";

export type { ContextCost };

export interface ComponentState extends Costs {
  entry: Entry;
  /** Undefined for an adopted component, and for one that is no longer configured. */
  definition?: Definition;
  /** Of today's content, which for an adopted component may differ from the entry's. */
  hash: string;
  /** Whether its eval has any scenario. */
  scenarios: boolean;
}

/** Each component of the manifest as it is today. */
export function inventory(
  project: Project,
  maps: readonly LoadMap[] = loadMaps(project.root, project.adapters),
): ComponentState[] {
  const rendered = new Map(
    renderComponents(project).components.map((item) => [item.definition.id, item]),
  );
  return loadManifest(project.files).manifest.components.map((entry) => {
    const component = isAdopted(entry) ? undefined : rendered.get(entry.id);
    return {
      entry,
      definition: component?.definition,
      hash: isAdopted(entry)
        ? hashFiles(adoptedContent(project.root, entry))
        : component?.hash ?? entry.hash ?? "",
      ...costsOf(project.root, entry, maps),
      scenarios: hasScenarios(project, entry.eval),
    };
  });
}

/** What a component would cost once it is rendered, on a harness that loads all of it. */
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
  const { context } = KINDS[kind];
  return {
    always: context === "listing" ? estimateTokens(`${name}: ${description}`) : 0,
    on_use: context ? estimateTokens(kept ?? body) : 0,
  };
}

/** Looks for a list item or a filled flow list, so that a broken file is still for `eval` to explain. */
function hasScenarios({ files }: Project, folder: string | undefined): boolean {
  if (!folder) return false;
  const path = `${folder.replace(/\/*$/, "")}/scenarios.yaml`;
  const text = (files.read(path) ?? assetText(path) ?? "").replace(/^\s*#.*$/gm, "");
  return /^[\s{]*["']?scenarios["']?\s*:\s*(?:#.*\s*)?(?:-|\[\s*[^\s\]]|[*&])/m.test(text);
}
