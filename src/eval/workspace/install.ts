// Renders a workspace with or without one component. Both get the config and the manifest of a
// repo that never had it, so that the component's own text is all that tells them apart.
import { loadProject, type Project } from "../../config/project.ts";
import { COMPONENTS_FOLDER, CONFIG_PATH, MANIFEST_PATH, workTreeFiles } from "../../core/layout.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { removeAdopted } from "../../manifest/removal.ts";
import { type Data, setAt } from "../../platform/data.ts";
import { StoneError } from "../../platform/errors.ts";
import { toYaml } from "../../platform/yaml_edit.ts";
import { applyRender } from "../../render/apply.ts";
import { overrideKey } from "../../render/artifacts.ts";
import { planRender, type RenderPlan } from "../../render/plan.ts";
import type { Subject } from "../subject.ts";
import { removeFrom, writeInto } from "./copy.ts";
import { type Settings, withSettings } from "./settings.ts";

/** The keys of an entry that say nothing about reviews or results, which change from day to day. */
const ENTRY_KEYS =
  /^(?:id|kind|purpose|source|owner|eval|why_not_a_check|files|hash|defined_in|parts|loaded)$/;

export function install(
  workspace: string,
  given: Settings,
  subject: Subject,
  role: string,
  present: boolean,
): void {
  const { id, definition, adopted } = subject;
  const load = (settings: Settings): Project =>
    loadProject(workspace, withSettings(workTreeFiles(workspace), settings));
  const plan = (settings: Settings): RenderPlan => planRender(load(settings), () => "discard");
  const hasRole = load(given).catalogue.some((item) => item.id === `role.${role}`);
  const settings = hasRole ? switched(given, `role.${role}`, "on") : given;

  const off = definition ? switched(settings, id, "off") : settings;
  const absent = plan(off);
  let applied = absent;
  let shown = {
    settings: scrubbed(settings, subject),
    manifest: withoutEntry(absent.manifest, id),
  };
  if (definition) {
    const on = switched(settings, id, "on");
    const full = plan(on);
    const artifacts = full.components.find((item) => item.definition.id === id)?.artifacts;
    const isSwitch = definition.kind === "check" && artifacts !== undefined;
    if (!isSwitch && !artifacts?.length) throw nothingToRemove(id, full);
    if (present) applied = pinned(on, full, absent, plan);
    // A check has no file: the config is the only place where it is on or off.
    if (isSwitch && (present || definition.source === "framework")) {
      shown = { settings: present ? on : off, manifest: applied.manifest };
    }
  }
  applyRender(workspace, applied);
  if (adopted && !present) removeAdopted(workspace, adopted);

  removeFrom(workspace, COMPONENTS_FOLDER);
  for (const [path, text] of shown.settings.definitions) writeInto(workspace, path, text);
  writeInto(workspace, CONFIG_PATH, toYaml(shown.settings.config));
  writeInto(workspace, MANIFEST_PATH, toYaml(timeless(shown.manifest)));
}

function edited({ config, definitions }: Settings, change: (draft: Data) => void): Settings {
  const draft = structuredClone(config);
  change(draft);
  return { config: draft, definitions: new Map(definitions) };
}

function switched(settings: Settings, id: string, state: "on" | "off"): Settings {
  return edited(settings, (draft) => setAt(draft, ["components", id], state));
}

/** The plan with the component, in which no other component's text changes to mention it. */
function pinned(
  on: Settings,
  full: RenderPlan,
  absent: RenderPlan,
  plan: (settings: Settings) => RenderPlan,
): RenderPlan {
  const hashes = new Set(full.components.map(({ hash }) => hash));
  const moved = absent.components.filter(({ hash }) => !hashes.has(hash));
  if (moved.length === 0) return full;
  return plan(edited(on, (draft) => {
    for (const { definition: { id }, artifacts } of moved) {
      for (const artifact of artifacts) {
        const key = overrideKey(id, artifact.path, artifact.type === "block" ? artifact.name : id);
        setAt(draft, ["overrides", id, key], artifact.content);
      }
    }
  }));
}

function scrubbed(settings: Settings, { id, definition }: Subject): Settings {
  const clean = edited(settings, (draft) => {
    for (const key of ["components", "overrides"]) setAt(draft, [key, id], undefined);
  });
  if (!definition?.definedIn) return clean;
  const { definedIn, writes } = definition;
  clean.definitions.delete(definedIn);
  // The hook reads a role's limits from here, and both variants get the same hook.
  if (writes) {
    const head = toYaml({ purpose: "Limits of a role.", when: {}, writes });
    clean.definitions.set(definedIn, `---\n${head}---\nLimits of a role.\n`);
  }
  return clean;
}

function withoutEntry(manifest: Manifest, id: string): Manifest {
  return { ...manifest, components: manifest.components.filter((entry) => entry.id !== id) };
}

function timeless({ framework_version, components, shared_files }: Manifest): Data {
  return {
    framework_version,
    components: components.map((entry) => ({
      ...Object.fromEntries(Object.entries(entry).filter(([key]) => ENTRY_KEYS.test(key))),
      // Without `others`, which tells what the hook entries beside it ran.
      locator: entry.locator && { ...entry.locator, others: undefined },
      added: "2026-01-01",
      review_by: "2999-01-01",
    })),
    shared_files,
  };
}

function nothingToRemove(id: string, { notices }: RenderPlan): StoneError {
  const cause = notices.find((notice) => notice.includes(id));
  return new StoneError(
    `Cannot evaluate ${id}: it puts nothing in the workspace, so both variants would be the same`,
    { hint: cause ?? "Choose a harness that has a place for it, with --harness" },
  );
}
