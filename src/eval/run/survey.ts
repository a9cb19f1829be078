// Builds the workspaces of a run, and looks at them before anything is spent.
import type { Project } from "../../config/project.ts";
import { listFiles } from "../../git/files.ts";
import type { Adapter } from "../../harness/adapters.ts";
import { loadMap } from "../../harness/load_map/load_map.ts";
import { loadManifest } from "../../manifest/manifest.ts";
import { brief } from "../../platform/excerpts.ts";
import { sortedUnique } from "../../platform/text.ts";
import type { Session } from "../session.ts";
import { variablesIntoRepo } from "../trial/environment.ts";
import { teamFiles } from "../workspace/team_files.ts";
import type { Template } from "../workspace/template.ts";
import type { RunPlan } from "./plan.ts";
import { checkReach, displacementNotes } from "./reach.ts";
import type { Templates } from "./templates.ts";

export interface Survey {
  /** The ids of the repo's other components that every arm of some scenario has. */
  beside: string[];
  /** What the user should know of these trials. */
  notes: string[];
}

/** Refuses a run whose harness would not load what it varies. */
export async function surveyWorkspaces(
  { recipe: { project, design, player }, scenarios, arms }: RunPlan,
  templates: Templates,
  session: Session,
): Promise<Survey> {
  const others = loadManifest(project.files).manifest.components.map(({ id }) => id)
    .filter((id) => !design.varied.includes(id));
  const beside = new Set<string>();
  const notes = new Set<string>();
  const checked = new Set<Template>();
  for (const scenario of scenarios) {
    const built = arms.map((arm) => templates.get(scenario, arm));
    const isNew = built.some((template) => !checked.has(template));
    for (const [index, template] of built.entries()) {
      if (checked.has(template)) continue;
      checked.add(template);
      const reach = player ? checkReach(player, design, arms[index], scenario, template) : [];
      for (const note of [...template.notes, ...reach]) notes.add(note);
    }
    if (player && isNew) {
      for (const note of displacementNotes(player, design, built)) notes.add(note);
    }
    for (const id of others) {
      if (built.every(({ components }) => components.some((entry) => entry.id === id))) {
        beside.add(id);
      }
    }
    await session.allowInterrupt();
  }
  const ignored = player ? ignoredFiles(project, player) : [];
  if (ignored.length > 0) {
    notes.add(
      `Trials lack ${brief(ignored.join(", "), 200)}, which git ignores and your own sessions load`,
    );
  }
  const moved = variablesIntoRepo(teamFiles(project).workTrees);
  if (moved.length > 0) {
    notes.add(
      `In a trial, paths into this repo in ${
        moved.join(", ")
      } lead into its workspace. Install what it needs from there in "setup"`,
    );
  }
  return { beside: [...beside].sort(), notes: [...notes] };
}

/** What the harness loads from the work tree, and no workspace has. */
function ignoredFiles(project: Project, harness: Adapter): string[] {
  const taken = new Set(teamFiles(project).files.map(({ path }) => path));
  const lacking = loadMap(project.root, harness).items
    .filter(({ path, when }) => when !== "never" && !taken.has(path)).map(({ path }) => path);
  const listed = lacking.length > 0 ? listFiles(project.root, lacking) : [];
  return sortedUnique(lacking.filter((path) => !listed.includes(path)));
}
