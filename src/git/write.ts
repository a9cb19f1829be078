// Makes repos and commits, for the demo and for the workspaces of an eval.
import { git, type GitOptions } from "./run.ts";

/** Makes `folder` a repo on the branch `main`, with no hook from a template. */
export function initRepo(folder: string, options: GitOptions): void {
  git(folder, ["init", "-q", "--template=", "-b", "main"], options);
}

/** Makes a branch at the checked-out commit, and goes on to it. */
export function startBranch(folder: string, name: string, options: GitOptions): void {
  git(folder, ["checkout", "-q", "-b", name], options);
}

/** Commits all that is not ignored. The repo's hooks run. */
export function commitAll(folder: string, message: string, options: GitOptions): void {
  git(folder, ["add", "-A"], options);
  git(folder, ["commit", "-q", "-m", message], options);
}
