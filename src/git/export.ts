import { childEnvironment } from "../platform/environment.ts";
import { removeFile } from "../platform/files.ts";
import { git, splitNul } from "./run.ts";

/** Above this, the paths may not fit on a command line. */
const MAX_PATHS_LENGTH = Deno.build.os === "windows" ? 20_000 : 200_000;

/**
 * Writes the files of a commit into `folder`, with no history: all of them, or at least `paths`.
 * The repo's own index is not used.
 */
export function exportFiles(
  root: string,
  commit: string,
  folder: string,
  paths?: readonly string[],
): void {
  const index = `${folder}.export`;
  const options = { env: { ...childEnvironment(), GIT_INDEX_FILE: index } };
  const which = paths && paths.join(" ").length < MAX_PATHS_LENGTH ? ["--", ...paths] : ["-a"];
  const write = ["checkout-index", "-f", `--prefix=${folder}/`, ...which];
  git(root, ["-c", "core.splitIndex=false", "read-tree", commit], options);
  git(root, ["-c", "core.autocrlf=false", ...write], options);
  removeFile(index);
}

/** The paths that differ between two commits: those that the first has, and those of the second. */
export function pathsBetween(
  root: string,
  from: string,
  to: string,
): { before: string[]; after: string[] } {
  const args = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none"];
  const without = (status: string): string[] =>
    splitNul(git(root, [...args, `--diff-filter=${status}`, from, to]));
  return { before: without("a"), after: without("d") };
}
