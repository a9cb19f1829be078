import { join } from "node:path";
import type { Project } from "../../config/project.ts";
import { CONFIG_PATH, workTreeFiles } from "../../core/layout.ts";
import { messageOf, StoneError } from "../../platform/errors.ts";
import { isFile } from "../../platform/files.ts";
import { realPath } from "../../platform/paths.ts";
import { sealLinks } from "./way_back.ts";
import type { Suite } from "../scenarios/load.ts";
import type { Scenario } from "../scenarios/schema.ts";
import type { Subject } from "../subject.ts";
import { copyTree, writeInto } from "./copy.ts";
import { applyPatch, commitBase, commitRest, headOf } from "../../git/scratch_repo.ts";
import { install } from "./install.ts";
import { copyAgentFiles, copyDefinitions, exportCommit } from "./repo_files.ts";
import { workspaceSettings } from "./settings.ts";

export interface Recipe {
  project: Project;
  suite: Suite;
  subject: Subject;
  /** The harnesses that the workspace is rendered for. */
  harnesses: readonly string[];
}

/** The workspace of one scenario and variant. It is built once, and each trial gets a copy. */
export interface Template {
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
  variant: string,
  folder: string,
): Template {
  const { project, suite } = recipe;
  const { fixture, repo_commit, files, change } = scenario;
  if (fixture) copyTree(join(suite.folder, fixture), folder, ".git");
  if (repo_commit) exportCommit(project, repo_commit, folder);
  sealLinks(folder, [realPath(project.root)]);
  for (const [path, text] of Object.entries(files)) writeInto(folder, path, text);
  addComponents(recipe, scenario, variant, folder);
  for (const { copy, to } of suite.variants?.[variant] ?? []) {
    writeInto(folder, to, Deno.readFileSync(join(suite.folder, copy)));
  }
  commitBase(folder, repo_commit !== undefined);
  if (change) {
    applyChange(folder, join(suite.folder, change), scenario);
    commitRest(folder, "Implement the change\n\nRole: implementer");
  }
  return { folder, head: headOf(folder), workTrees: [realPath(project.root)] };
}

function addComponents(
  { project, suite, subject, harnesses }: Recipe,
  { role, repo_commit }: Scenario,
  variant: string,
  folder: string,
): void {
  const ownConfig = isFile(join(folder, CONFIG_PATH));
  if (suite.variants && !ownConfig && !repo_commit) return;
  const ids = [subject.id, `role.${role}`];
  const settings = workspaceSettings(project, workTreeFiles(folder), harnesses, ids);
  copyDefinitions(project, folder);
  if (!ownConfig || subject.adopted) copyAgentFiles(project, folder);
  install(folder, settings, subject, role, variant === "with");
}

function applyChange(folder: string, patch: string, { id, change }: Scenario): void {
  try {
    applyPatch(folder, patch);
  } catch (error) {
    const cause = messageOf(error).replace(/^.*?": (?:error: )?/s, "").split("\n")[0];
    throw new StoneError(`Cannot apply "${change}" in the scenario ${id}: ${cause}`, {
      hint: "Make the patch again with `git diff` in a copy of the fixture",
    });
  }
}
