// Git as the gate asks it. A clone's own replacement objects are ignored, since CI has none.
import { resolve } from "node:path";
import { git, gitAsync, type GitOptions, outputOf, tryGit } from "../git/run.ts";

export const AS_PUSHED = "--no-replace-objects";

export async function askGit(
  root: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string> {
  return outputOf(args, await gitAsync(root, [AS_PUSHED, ...args], options));
}

/** The id of the commit that a name leads to; undefined if this clone has no such commit. */
export function commitOf(root: string, name: string): string | undefined {
  return tryGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);
}

export function isAncestor(root: string, older: string, newer: string): boolean {
  return tryGit(root, [AS_PUSHED, "merge-base", "--is-ancestor", older, newer]) !== undefined;
}

/** The git folder that all work trees of a repo share. */
export function commonGitFolder(root: string): string {
  return resolve(root, git(root, ["rev-parse", "--git-common-dir"]));
}

export function shortId(commit: string): string {
  return commit.slice(0, 7);
}
