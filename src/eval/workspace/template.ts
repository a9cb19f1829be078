import { join } from "node:path";
import { applyPatch, commitBase, commitRest, headOf } from "../../git/scratch_repo.ts";
import { StoneError } from "../../platform/errors.ts";
import type { Arm } from "../arms.ts";
import type { Scenario } from "../scenarios/schema.ts";
import { applyArm, type Contents } from "./apply_arm.ts";
import type { Recipe } from "./recipe.ts";
import { writeScenarioFiles } from "./scenario_files.ts";
import { teamFiles } from "./team_files.ts";
import { sealLinks, sealPaths } from "./way_back.ts";

/** The workspace of one scenario and arm. It is built once, and each trial gets a copy. */
export interface Template extends Contents {
  folder: string;
  /** Its last commit, which is the same for the same content. */
  head: string;
  /** The real repo's work trees, into which nothing of a trial may lead. */
  workTrees: readonly string[];
}

/** Everything up to the change is one commit, so the history does not show what was taken out. */
export function buildTemplate(
  recipe: Recipe,
  scenario: Scenario,
  arm: Arm,
  folder: string,
): Template {
  const { workTrees } = teamFiles(recipe.project);
  const start = writeScenarioFiles(recipe, scenario, folder);
  const contents = applyArm(recipe, start, scenario.role, arm, folder);
  sealPaths(folder, start.copied, workTrees);
  commitBase(folder, scenario.repo_commit !== undefined);
  if (scenario.change) {
    applyChange(folder, join(recipe.evalFolder, scenario.change), scenario);
    sealLinks(folder, workTrees);
    commitRest(folder, "Implement the change\n\nRole: implementer");
  }
  return { ...contents, folder, head: headOf(folder), workTrees };
}

function applyChange(folder: string, patch: string, { id, change }: Scenario): void {
  const cause = applyPatch(folder, patch);
  if (cause !== undefined) {
    throw new StoneError(`Cannot apply "${change}" in the scenario ${id}: ${cause}`, {
      hint: "Make the patch again with `git diff` in a copy of the fixture",
    });
  }
}
