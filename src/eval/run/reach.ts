// Whether what an eval varies reaches the model. If it does not, the arms are the same to the
// harness, and any verdict would be about nothing.
import { join } from "node:path";
import { KINDS } from "../../core/kinds.ts";
import { CONFIG_PATH } from "../../core/layout.ts";
import type { Adapter } from "../../harness/adapters.ts";
import { loadMap } from "../../harness/load_map/load_map.ts";
import { isLoadable, loadingOf } from "../../manifest/loading.ts";
import type { Entry } from "../../manifest/manifest.ts";
import { StoneError } from "../../platform/errors.ts";
import { brief } from "../../platform/excerpts.ts";
import { realPath, relativeInside } from "../../platform/paths.ts";
import type { Arm, Design } from "../arms.ts";
import type { Scenario } from "../scenarios/schema.ts";
import type { Template } from "../workspace/template.ts";

/** The refusal of one harness, which leaves the others free to run. */
export class NotLoaded extends StoneError {
  /** `id` is that of the component, where it is one, and `why` a sentence that calls it "it". */
  constructor(
    message: string,
    options: { hint: string },
    readonly id?: string,
    readonly why?: string,
  ) {
    super(message, options);
  }
}

/** Throws `NotLoaded` if `harness` would not load what the arm has. Returns notes on the rest. */
export function checkReach(
  harness: Adapter,
  { varied }: Design,
  arm: Arm,
  { role }: Scenario,
  template: Template,
): string[] {
  const folder = template.open();
  refuseUnreadFiles(harness, arm, folder);
  const ids = varied.filter((id) => !arm.off.includes(id) && !Object.hasOwn(arm.replaced, id));
  if (ids.length === 0) return [];
  const map = loadMap(folder, harness);
  return ids.flatMap((id) => {
    const entry = template.components.find((component) => component.id === id);
    if (!entry) {
      throw new NotLoaded(
        `Cannot evaluate ${id} in ${harness.name}: trials run without that MCP server`,
        {
          hint: `Name it under eval.mcp_servers in ${CONFIG_PATH}`,
        },
      );
    }
    if (!isLoadable(entry) || isLaunched(entry, role)) return [];
    const { when, why, cut } = loadingOf(folder, entry, map);
    if (when === "never") throw neverLoaded(id, harness, why, id);
    if (cut) return [`Only a part of ${id} is measured. ${sentence(why)}`];
    return when === "on-path"
      ? [`${id} counts only in a task that makes the agent load it. ${sentence(why)}`]
      : [];
  });
}

/**
 * A note if a size limit lets other components through in one of `templates`, which are the arms of
 * a scenario, and not in another. Taking text out makes room for the text behind it.
 */
export function displacementNotes(
  harness: Adapter,
  { varied }: Design,
  templates: readonly Template[],
): string[] {
  const isCut = (template: Template): boolean =>
    loadMap(template.open(), harness).problems.some(({ check }) => check === "size-limit");
  if (!templates.some(isCut)) return [];
  const arms = templates.map(({ open, components }) => {
    const folder = open();
    const map = loadMap(folder, harness);
    return components.filter((entry) => !varied.includes(entry.id) && isLoadable(entry))
      .map((entry) => ({ id: entry.id, size: loadingOf(folder, entry, map).tokens.always }));
  });
  const displaced = arms[0].filter(({ id, size }) =>
    arms.flat().some((other) => other.id === id && other.size !== size)
  );
  if (displaced.length === 0) return [];
  return [
    `The variants also differ in how much of ${
      brief(displaced.map(({ id }) => id).join(", "), 200)
    } reaches the model, since ${harness.name} cuts the instructions at a size limit. ` +
    "The verdict includes that effect: shorten them to measure the component alone",
  ];
}

/** The role that a trial starts as reaches the model through the command. */
function isLaunched({ id, kind }: Entry, role: string): boolean {
  return KINDS[kind].isAgent === true && id === `role.${role}`;
}

/** An added file that no harness looks for may still be one that the prompt names. */
function refuseUnreadFiles(harness: Adapter, { name, added = {} }: Arm, workspace: string): void {
  const paths = Object.keys(added).map((path) =>
    relativeInside(workspace, realPath(join(workspace, path)))
  );
  if (paths.length === 0) return;
  const { items } = loadMap(workspace, harness);
  const unread = paths.map((path) =>
    items.find((item) => item.path === path && item.when === "never")
  );
  if (unread.every(Boolean)) throw neverLoaded(`the variant "${name}"`, harness, unread[0]!.why);
}

function neverLoaded(what: string, { name }: Adapter, why: string, id?: string): NotLoaded {
  return new NotLoaded(
    `Cannot evaluate ${what} in ${name}, which would not load it. ${sentence(why)}`,
    {
      hint: "Choose a harness that loads it with --harness, or move it to where this one does",
    },
    id,
    `${name} would not load it in a trial. ${sentence(why)}`,
  );
}

/** Messages have no final period. */
function sentence(text: string): string {
  return text.replace(/\.$/, "");
}
