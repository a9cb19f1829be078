// Turns the files that a scenario starts from into the workspace of one arm.
import { KINDS } from "../../core/kinds.ts";
import { CONFIG_PATH, workTreeFiles } from "../../core/layout.ts";
import { loadAdapter } from "../../harness/adapters.ts";
import { adoptedContent } from "../../manifest/adopted.ts";
import { type Entry, isAdopted, loadManifest } from "../../manifest/manifest.ts";
import { sortedUnique } from "../../platform/text.ts";
import { type Arm, NotSwitchable } from "../arms.ts";
import { changeAdopted, mainFiles } from "./adopted.ts";
import { type Original, removeCopies } from "./copies.ts";
import { writeInto } from "./copy.ts";
import { renderFixture, type Rendering, renderVaried } from "./generated.ts";
import type { Recipe } from "./recipe.ts";
import type { Start } from "./scenario_files.ts";
import { chooseServers, type Server } from "./servers.ts";
import { definesComponent, switched, workspaceSettings } from "./settings.ts";
import { writeStoneFiles } from "./stone_files.ts";

/** What a workspace has once its arm is applied. */
export interface Contents {
  components: Entry[];
  /** The MCP servers that its harness starts. */
  servers: Server[];
  /** Sentences on where it differs from what the user may expect. */
  notes: string[];
}

/** `role` is the one that the scenario's agent has, which a fixture's own config must render. */
export function applyArm(
  recipe: Recipe,
  { setUp }: Start,
  role: string,
  arm: Arm,
  workspace: string,
): Contents {
  const switchedOver = setUp === "none"
    ? { components: [], notes: [] }
    : switchComponents(recipe, setUp, role, arm, workspace);
  for (const [path, source] of Object.entries(arm.added ?? {})) {
    writeInto(workspace, path, Deno.readFileSync(source));
  }
  const { player, project } = recipe;
  const { servers, leftOut } = player
    ? chooseServers(workspace, player, project.config.eval.mcp_servers)
    : { servers: [], leftOut: [] };
  return {
    components: switchedOver.components.filter((entry) =>
      !isAdopted(entry) || adoptedContent(workspace, entry).length > 0
    ),
    servers,
    notes: [...switchedOver.notes, ...leftOut.length > 0 ? [leftOutNote(leftOut)] : []],
  };
}

function switchComponents(
  { project, design: { varied }, harnesses, player }: Recipe,
  setUp: "team" | "fixture",
  role: string,
  arm: Arm,
  workspace: string,
): Omit<Contents, "servers"> {
  const adopted = loadManifest(project.files).manifest.components
    .filter((entry) => isAdopted(entry) && varied.includes(entry.id));
  const generated = project.catalogue
    .filter(({ id }) => varied.includes(id) && !adopted.some((entry) => entry.id === id));
  const roleId = `role.${role}`;
  const given = workspaceSettings(project, workTreeFiles(workspace), harnesses, [
    ...varied,
    roleId,
  ]);
  const hasRole = setUp === "fixture" && definesComponent(workspace, given, roleId);
  const settings = switched(given, hasRole ? [roleId] : [], "on");
  const rendering = setUp === "fixture"
    ? renderFixture(workspace, settings, generated, arm)
    : renderVaried(workspace, settings, generated, arm);

  const originals = originalsOf(workspace, adopted, rendering);
  changeAdopted(
    workspace,
    adopted.filter(({ id }) => arm.off.includes(id) || Object.hasOwn(arm.replaced, id))
      .map((entry) => ({
        entry,
        text: arm.off.includes(entry.id) ? undefined : arm.replaced[entry.id],
      })),
  );
  const readers = player ? [player] : harnesses.map((id) => loadAdapter(project.files, id)!);
  const reworded = originals.filter(({ id }) => Object.hasOwn(arm.replaced, id)).map((original) => (
    {
      ...original,
      rewordedIn: rendering.installed.components.find(({ id }) => id === original.id)?.files,
    }
  ));
  const notes = removeCopies(
    workspace,
    readers,
    [...originals.filter(({ id }) => arm.off.includes(id)), ...reworded],
    originals.filter(({ id }) => !arm.off.includes(id) && !Object.hasOwn(arm.replaced, id)),
  );
  writeStoneFiles(workspace, settings, rendering, varied, arm);
  const components = rendering.installed.components.filter(({ id }) => !arm.off.includes(id));
  return { components, notes };
}

/** The text of each varied component that has some. Refuses one that the workspace lacks. */
function originalsOf(
  workspace: string,
  adopted: readonly Entry[],
  { varied }: Rendering,
): Original[] {
  const own = adopted.flatMap((entry) => {
    const { id, kind, files } = entry;
    const content = adoptedContent(workspace, entry);
    if (content.length === 0) {
      throw new NotSwitchable(
        id,
        `the workspace does not have ${files[0]} as it is today`,
        "Start the scenario from a commit that has it",
      );
    }
    const main = KINDS[kind].context && content.find(({ path }) => mainFiles(entry).includes(path));
    return main ? [{ id, text: main.content }] : [];
  });
  const generated = varied.filter(({ definition }) => KINDS[definition.kind].context)
    .map(({ definition, body }) => ({ id: definition.id, text: body }));
  return [...own, ...generated];
}

function leftOutNote(names: readonly string[]): string {
  const list = sortedUnique(names).join(", ");
  return `Trials run without the repo's MCP servers (${list}). To start them, set eval.mcp_servers in ${CONFIG_PATH}`;
}
