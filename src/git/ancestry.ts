// How commits are related, as they would be pushed. Each commit is given by its id.
import { AS_PUSHED, git, tryGit } from "./run.ts";

/** True if the clone lacks the older part of its history. */
export function isShallow(root: string): boolean {
  return tryGit(root, ["rev-parse", "--is-shallow-repository"]) === "true";
}

/** A commit counts as its own ancestor. */
export function isAncestor(root: string, older: string, newer: string): boolean {
  return tryGit(root, [AS_PUSHED, "merge-base", "--is-ancestor", older, newer]) !== undefined;
}

/** The newest commit that both hold; undefined if they have no history in common. */
export function mergeBaseOf(root: string, one: string, other: string): string | undefined {
  return tryGit(root, [AS_PUSHED, "merge-base", one, other]);
}

/** How many commits lead to `tip` and not to `other`. */
export function countAhead(root: string, tip: string, other: string): number {
  return Number(git(root, [AS_PUSHED, "rev-list", "--count", tip, "--not", other]));
}

/** True if a remote's branch held the commit at the last fetch. */
export function isOnRemote(root: string, commit: string): boolean {
  return git(root, [AS_PUSHED, "rev-list", "-1", commit, "--not", "--remotes"]) === "";
}
