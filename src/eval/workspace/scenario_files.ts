// The files that a scenario starts from. They are the same in every arm.
import { join } from "node:path";
import { CONFIG_PATH } from "../../core/layout.ts";
import { isAdopted, loadManifest } from "../../manifest/manifest.ts";
import { isFile } from "../../platform/files.ts";
import type { Scenario } from "../scenarios/schema.ts";
import { copyTree, writeInto } from "./copy.ts";
import type { Recipe } from "./recipe.ts";
import { copyDefinitions, copyTeamFiles, stripCommit } from "./repo_files.ts";
import { teamFiles } from "./team_files.ts";
import { sealLinks } from "./way_back.ts";

export interface Start {
  /**
   * Whose agent set-up the workspace has. `team`: the repo's files as they are. `fixture`: what the
   * fixture's own config renders. `none`: only what an arm adds.
   */
  setUp: "team" | "fixture" | "none";
  /** The paths that came from the repo's work tree. */
  copied: string[];
}

/**
 * Writes the fixture, `files`, and the team's agent files. The folder is empty, or has the files of
 * `commit`.
 */
export function writeScenarioFiles(
  { project, evalFolder, design }: Recipe,
  { fixture, files }: Scenario,
  folder: string,
  commit?: string,
): Start {
  if (commit) stripCommit(project, folder);
  if (fixture) {
    copyTree(join(evalFolder, fixture), folder, ".git");
    sealLinks(folder, teamFiles(project).workTrees, join(evalFolder, fixture));
  }
  for (const [path, text] of Object.entries(files)) writeInto(folder, path, text);

  const hasConfig = isFile(join(folder, CONFIG_PATH));
  if (!hasConfig && !commit && design.varied.length === 0) return { setUp: "none", copied: [] };
  copyDefinitions(project, folder);
  const variesOwnText = loadManifest(project.files).manifest.components
    .some((entry) => isAdopted(entry) && design.varied.includes(entry.id));
  return {
    setUp: hasConfig ? "fixture" : "team",
    copied: !hasConfig || variesOwnText ? copyTeamFiles(project, folder, commit) : [],
  };
}
