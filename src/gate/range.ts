// Which commits are judged, and against what.
import { type Config, readConfig } from "../config/config.ts";
import { isAncestor, isShallow, mergeBaseOf } from "../git/ancestry.ts";
import { currentBranch } from "../git/head.ts";
import { branchRefs, commitOf, remoteNames } from "../git/refs.ts";
import { StoneError, unlessRefused } from "../platform/errors.ts";
import { commitFiles } from "./commit_files.ts";

interface Base {
  /** As a person would name it: `origin/main`. */
  name: string;
  commit: string;
  /** The branch that the change is meant for, without its remote, if the base is one. */
  branch?: string;
  remote?: string;
}

/** A commit to judge. */
export interface Candidate {
  /** Names it in the report. */
  label: string;
  head: string;
  branch?: string;
  /** Absent only on the first push of a repo, when all of its history is new. */
  base?: Base;
  /** True for a push that does not itself change the base. */
  onlyPublished?: boolean;
  /** True in a merge queue, whose commits were judged in their pull requests and may be squashed. */
  queued?: boolean;
  notices: string[];
}

export interface Branches {
  /** The remote's copy of a branch, failing that the local one. */
  find(branch: string, where?: "remote"): Base | undefined;
  /** Reads any name of a commit. */
  named(name: string): Base;
  /** The branches that take pull requests: the integration branch first, if there is one. */
  trunks(head: string): string[];
}

export interface Range {
  /** Where the branch left its base. */
  mergeBase?: string;
  /** Commits that these reach are not the branch's own. */
  not: string[];
}

const USUAL_TRUNKS = ["main", "master", "trunk"];

/** Throws for a shallow clone, in which the gate could miss commits. */
export function refuseShallow(root: string): void {
  if (!isShallow(root)) return;
  throw new StoneError("Cannot judge a shallow clone: commits may be missing", {
    hint: "Run `git fetch --unshallow`. In CI, check out with `fetch-depth: 0` or `GIT_DEPTH: 0`",
  });
}

/** Reads the clone's branches once. Among remotes, `preferred` comes first, and then `origin`. */
export function readBranches(root: string, preferred: string = "origin"): Branches {
  const remotes = [...new Set([preferred, "origin", ...remoteNames(root)])];
  const refs = branchRefs(root);
  const baseAt = (fullName: string): Base | undefined => {
    const ref = refs.get(fullName);
    if (ref?.target) return baseAt(ref.target);
    const remote = remotes.find((name) => fullName.startsWith(`refs/remotes/${name}/`));
    const name = fullName.replace(/^refs\/\w+\//, "");
    const branch = remote ? name.slice(remote.length + 1) : name;
    return ref && { name, commit: ref.commit, branch, remote };
  };
  const find: Branches["find"] = (branch, where) =>
    [
      ...remotes.map((remote) => `refs/remotes/${remote}/${branch}`),
      ...(where ? [] : [`refs/heads/${branch}`]),
    ].map(baseAt).find(Boolean);
  return {
    find,
    named(name): Base {
      const found = [`refs/remotes/${name}`, `refs/heads/${name}`, name].map(baseAt).find(Boolean);
      const commit = found?.commit ?? commitOf(root, name);
      if (commit) return found ?? { name, commit };
      throw missingBase(name, remotes.find((remote) => name.startsWith(`${remote}/`)));
    },
    trunks(head): string[] {
      // The default branch's own config comes first: a branch must not choose its judge.
      const usual = ["HEAD", ...USUAL_TRUNKS].map((name) => find(name, "remote")).find(Boolean) ??
        USUAL_TRUNKS.map((name) => find(name)).find(Boolean);
      const named = (usual && branchesAt(root, usual.commit)) ?? branchesAt(root, head);
      const main = named?.main ?? usual?.branch ?? USUAL_TRUNKS[0];
      return [...new Set([named?.integration ?? main, main])];
    },
  };
}

/** The commit that is checked out, against `baseName` or the branch that it would be merged into. */
export function checkedOut(root: string, baseName?: string, branchName?: string): Candidate {
  const head = commitOf(root, "HEAD");
  if (head === undefined) {
    throw new StoneError("Cannot run the gate: there is no commit yet", {
      hint: "Commit first: the gate judges commits",
    });
  }
  const branch = branchName ||
    currentBranch(root);
  const base = baseOf(readBranches(root), head, branch, baseName);
  return { label: branch ?? "HEAD", head, branch, base, notices: [] };
}

/** The base that was `given`; else the trunk of the branch's own name, or the first trunk. */
export function baseOf(branches: Branches, head: string, branch?: string, given?: string): Base {
  if (given) return branches.named(given);
  const trunks = branches.trunks(head);
  const target = branch && trunks.includes(branch) ? branch : trunks[0];
  const base = branches.find(target);
  if (base) return base;
  throw missingBase(target);
}

/** Undefined if the commit and its base have no history in common. */
export function rangeOf(root: string, candidate: Candidate, main?: string): Range | undefined {
  const { head, base } = candidate;
  if (!base) return { not: [] };
  const mergeBase = mergeBaseOf(root, base.commit, head);
  if (!mergeBase) return undefined;
  const other = main && base.branch && base.branch !== main &&
    commitOf(root, base.remote ? `refs/remotes/${base.remote}/${main}` : `refs/heads/${main}`);
  const mergedIn = other && !isAncestor(root, head, other) ? [other] : [];
  return { mergeBase, not: [base.commit, ...mergedIn] };
}

/** A broken config is reported later, when the rules are loaded. */
function branchesAt(root: string, commit: string): Config["branches"] | undefined {
  return unlessRefused(() => readConfig(commitFiles(root, commit))?.config.branches);
}

function missingBase(name: string, remote?: string): StoneError {
  const branch = remote ? name.slice(remote.length + 1) : name;
  const from = remote ?? "origin";
  return new StoneError(`Cannot find the base "${name}" in this clone`, {
    hint: `Run \`git fetch ${from} ${branch}:refs/remotes/${from}/${branch}\`, ` +
      "or name another with --base <ref>",
  });
}
