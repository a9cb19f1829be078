// What a workspace takes from the repo that is evaluated.
import { basename, dirname, join } from "node:path";
import type { Project } from "../../config/project.ts";
import { HOME, MANIFEST_PATH, RESULTS_FOLDER, SHARED_INSTRUCTIONS } from "../../core/layout.ts";
import { git, splitNul, tryGit } from "../../git/run.ts";
import { allAdapters } from "../../harness/adapters.ts";
import { loadManifest } from "../../manifest/manifest.ts";
import { childEnvironment } from "../../platform/environment.ts";
import { StoneError } from "../../platform/errors.ts";
import { isFolder, listFolder, removeFile, walkFiles } from "../../platform/files.ts";
import { sortedUnique } from "../../platform/text.ts";
import { EVALS } from "../scenarios/folder.ts";
import { SCENARIOS_FILE } from "../scenarios/load.ts";
import { copyFromRepo, removeFrom } from "./copy.ts";

/** The repo's own harnesses, model profiles and profiles, which its config may name. */
export function copyDefinitions({ root }: Project, workspace: string): void {
  for (const name of ["adapters", "models", "profiles"]) {
    copyFromRepo(root, `${HOME}/${name}`, workspace);
  }
}

/** Everything that the repo tells its agents today. Files that git ignores are personal, and stay. */
export function copyAgentFiles(project: Project, workspace: string): void {
  const { root, files } = project;
  const listed = splitNul(
    git(root, ["ls-files", "-z", "-co", "--exclude-standard", "--", ...agentPaths(project)]),
  );
  const managed = loadManifest(files).manifest.components.flatMap((entry) => entry.files);
  for (const path of sortedUnique([...listed, ...managed, MANIFEST_PATH])) {
    copyFromRepo(root, path, workspace);
  }
}

/**
 * Writes the files of a commit, without its history. The evals and the agent files of that day are
 * left out: they hold the answers, and older copies of the component.
 */
export function exportCommit(project: Project, revision: string, workspace: string): void {
  const { root, files } = project;
  const index = `${workspace}.index`;
  const options = { env: { ...childEnvironment(), GIT_INDEX_FILE: index } };
  git(root, ["-c", "core.splitIndex=false", "read-tree", resolveCommit(root, revision)], options);
  git(
    root,
    ["-c", "core.autocrlf=false", "checkout-index", "-a", `--prefix=${workspace}/`],
    options,
  );
  removeFile(index);

  const evals = walkFiles(join(workspace, EVALS)).filter((path) =>
    basename(path) === SCENARIOS_FILE
  )
    .map((path) => `${EVALS}/${dirname(path)}`);
  const named = loadManifest(files).manifest.components.flatMap((entry) => entry.eval || [])
    .filter((path) => listFolder(join(workspace, path)).includes(SCENARIOS_FILE));
  const gone = [HOME, RESULTS_FOLDER, `${EVALS}/_lib`, ...evals, ...named, ...agentPaths(project)];
  for (const path of gone) removeFrom(workspace, path);
  if (isFolder(join(workspace, EVALS)) && listFolder(join(workspace, EVALS)).length === 0) {
    removeFrom(workspace, EVALS);
  }
}

export function resolveCommit(root: string, revision: string): string {
  const commit = tryGit(root, ["rev-parse", "--verify", "-q", `${revision}^{commit}`]);
  if (commit) return commit;
  throw new StoneError(`There is no commit "${revision}" in this repo`, {
    hint: "Mend repo_commit, or fetch the history if this clone is shallow",
  });
}

export function agentPaths({ files }: Project): string[] {
  return sortedUnique([
    SHARED_INSTRUCTIONS,
    ...allAdapters(files).flatMap((adapter) => [
      ...adapter.protected,
      ...adapter.instruction_files,
      ...adapter.skill_folders,
    ]),
  ].map((path) => path.replace(/\/+$/, "")));
}
