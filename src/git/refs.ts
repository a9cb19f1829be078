// Names of commits: branches, remotes and revisions.
import { git, splitLines, tryGit } from "./run.ts";

export interface Ref {
  /** The id of the object that it leads to. */
  commit: string;
  /** For a ref that is another name for a ref, the full name of that one. */
  target?: string;
}

/** The id of the commit that any name leads to; undefined if this clone has no such commit. */
export function commitOf(root: string, name: string): string | undefined {
  return tryGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);
}

/** The start of the checked-out commit's id, long enough to be unique. Undefined with no commit. */
export function abbreviatedHead(root: string): string | undefined {
  return tryGit(root, ["rev-parse", "--verify", "--quiet", "--short", "HEAD"]);
}

/** An id as a report shows it. It need not be unique. */
export function shortId(commit: string): string {
  return commit.slice(0, 7);
}

/** Every local and remote branch, by full name such as `refs/remotes/origin/main`. */
export function branchRefs(root: string): Map<string, Ref> {
  const format = "--format=%(refname) %(objectname) %(symref)";
  const lines = splitLines(git(root, ["for-each-ref", format, "refs/heads", "refs/remotes"]));
  return new Map(lines.map((line) => {
    const [name, commit, target] = line.split(" ");
    return [name, { commit, target: target || undefined }];
  }));
}

/** The full name that a symbolic ref stands for, whether or not that one exists. */
export function refTarget(root: string, ref: string): string | undefined {
  return tryGit(root, ["symbolic-ref", "--quiet", ref]);
}

/** True if there is a local branch of that name. */
export function hasBranch(root: string, name: string): boolean {
  return tryGit(root, ["show-ref", "--verify", "--quiet", `refs/heads/${name}`]) !== undefined;
}

/** True if git would allow a branch of that name. */
export function isBranchName(root: string, name: string): boolean {
  return tryGit(root, ["check-ref-format", `refs/heads/${name}`]) !== undefined;
}

export function remoteNames(root: string): string[] {
  return splitLines(git(root, ["remote"]));
}
