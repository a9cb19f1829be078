// The config and the manifest of a workspace. Every arm gets those of a repo that never had the
// varied components, so that their own text is all that tells the arms apart.
import type { Definition } from "../../config/catalogue.ts";
import { KINDS } from "../../core/kinds.ts";
import { COMPONENTS_FOLDER, CONFIG_PATH, MANIFEST_PATH } from "../../core/layout.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { type Data, setAt } from "../../platform/data.ts";
import { toYaml } from "../../platform/yaml_edit.ts";
import type { Arm } from "../arms.ts";
import { removeFrom, writeInto } from "./copy.ts";
import type { Rendering } from "./generated.ts";
import { edited, type Settings, switched } from "./settings.ts";

/** The keys of an entry that say nothing about reviews or results, which change from day to day. */
const ENTRY_KEYS =
  /^(?:id|kind|purpose|source|owner|eval|why_not_a_check|files|hash|defined_in|parts|loaded)$/;

export function writeStoneFiles(
  workspace: string,
  given: Settings,
  { manifest, installed, varied: rendered }: Rendering,
  varied: readonly string[],
  { off }: Arm,
): void {
  // A check has no file: the config is the only place where it is on or off.
  const switches = rendered.map(({ definition }) => definition).filter(({ id, kind, source }) =>
    KINDS[kind].renderedAs === "gate-step" && (source === "framework" || !off.includes(id))
  ).map(({ id }) => id);
  const hidden = varied.filter((id) => !switches.includes(id));
  const settings = switches.reduce(
    (all, id) => switched(all, [id], off.includes(id) ? "off" : "on"),
    scrubbed(given, hidden, rendered.map(({ definition }) => definition)),
  );
  removeFrom(workspace, COMPONENTS_FOLDER);
  for (const [path, text] of settings.definitions) writeInto(workspace, path, text);
  writeInto(workspace, CONFIG_PATH, toYaml(settings.config));
  const shown = switches.length > 0 ? installed : manifest;
  writeInto(workspace, MANIFEST_PATH, toYaml(timeless(shown, hidden)));
}

function scrubbed(
  settings: Settings,
  ids: readonly string[],
  definitions: readonly Definition[],
): Settings {
  const clean = edited(settings, (draft) => {
    for (const id of ids) {
      for (const key of ["components", "overrides"]) setAt(draft, [key, id], undefined);
    }
  });
  for (const { id, definedIn, writes } of definitions) {
    if (!definedIn || !ids.includes(id)) continue;
    clean.definitions.delete(definedIn);
    // The hook reads a role's limits from here, and every arm gets the same hook.
    if (writes) {
      const head = toYaml({ purpose: "Limits of a role.", when: {}, writes });
      clean.definitions.set(definedIn, `---\n${head}---\nLimits of a role.\n`);
    }
  }
  return clean;
}

function timeless(
  { framework_version, components, shared_files }: Manifest,
  hidden: readonly string[],
): Data {
  return {
    framework_version,
    components: components.filter(({ id }) => !hidden.includes(id)).map((entry) => ({
      ...Object.fromEntries(Object.entries(entry).filter(([key]) => ENTRY_KEYS.test(key))),
      // Without what tells of the sections and hook entries beside it.
      locator: entry.locator && { ...entry.locator, others: undefined, copied: undefined },
      added: "2026-01-01",
      review_by: "2999-01-01",
    })),
    shared_files,
  };
}
