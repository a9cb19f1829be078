// Every question to git. Their number is fixed, whatever the length of the history.
import type { Config } from "../config/config.ts";
import { isRecordPath } from "../core/records.ts";
import { git, gitAsync, outputOf, tryGit } from "../git/run.ts";
import { childEnvironment } from "../platform/environment.ts";
import { StoneError } from "../platform/errors.ts";
import { type Message, readMessage } from "./message.ts";

export interface Commit {
  id: string;
  parents: string[];
  /** Milliseconds. A rebase keeps the first and renews the second. */
  authored: number;
  committed: number;
  committer: string;
  message: Message;
}

/** What changed between two commits. */
export interface Diff {
  /** Added plus deleted, as the change-size check counts them. */
  lines: number;
  paths: string[];
  records: string[];
}

export interface Tip {
  name: string;
  /** Undefined in a repo with no commit. */
  commit: string | undefined;
}

const DIFF_PROCESSES = 2;

/** The branch that work is merged into: the one named, else the config's, else the usual one. */
export function findTip(root: string, { branches }: Config, ref: string | undefined): Tip {
  if (ref !== undefined) return { name: ref, commit: requireCommit(root, ref, "--ref") };
  const names = [branches.integration, branches.main, "main", "master"].filter(Boolean);
  const refs = names.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
  const found = git(root, ["for-each-ref", "--format=%(refname) %(objectname)", ...refs])
    .split("\n").map((line) => line.split(" "));
  const [name, commit] = refs.flatMap((wanted) => found.filter(([is]) => is === wanted))[0] ?? [];
  if (name) return { name: name.replace(/^refs\/\w+\//, ""), commit };
  return { name: "HEAD", commit: tryGit(root, ["rev-parse", "--verify", "-q", "HEAD"]) };
}

export function requireCommit(root: string, name: string, flag: string): string {
  const commit = name.startsWith("-")
    ? undefined
    : tryGit(root, ["rev-parse", "--verify", "-q", `${name}^{commit}`]);
  if (commit !== undefined) return commit;
  throw new StoneError(`Cannot find the commit "${name}"`, {
    hint: `Check the value of ${flag}, or fetch it`,
  });
}

export function isShallow(root: string): boolean {
  return tryGit(root, ["rev-parse", "--is-shallow-repository"]) === "true";
}

/** Every commit that leads to `tip`, by id. */
export function readCommits(root: string, tip: string): Map<string, Commit> {
  const log = git(root, [
    "log",
    "-z",
    "--no-show-signature",
    "--encoding=UTF-8",
    "--no-notes",
    "--notes=cornerstone",
    "--format=%H%n%P%n%at%n%ct%n%ce%x00%B%x00%N",
    tip,
    "--",
  ]).split("\0");
  const commits = new Map<string, Commit>();
  for (let at = 0; at + 2 < log.length; at += 3) {
    const [id, parents, authored, committed, committer] = log[at].split("\n");
    commits.set(id, {
      id,
      parents: parents === "" ? [] : parents.split(" "),
      authored: Number(authored) * 1000,
      committed: Number(committed) * 1000,
      committer,
      message: readMessage(log[at + 1], log[at + 2]),
    });
  }
  return commits;
}

/** The diff from `base` to `tip` for each pair, by `tip`. An undefined base is the empty tree. */
export async function readDiffs(
  root: string,
  pairs: readonly { tip: string; base: string | undefined }[],
): Promise<Map<string, Diff>> {
  const args = ["diff-tree", "--stdin", "--always", "--root", "-r", "-M", "-z", "--numstat"];
  const share = Math.ceil(pairs.length / DIFF_PROCESSES);
  const outputs = await Promise.all(Array.from({ length: DIFF_PROCESSES }, async (_, part) => {
    const input = pairs.slice(part * share, (part + 1) * share)
      .map(({ tip, base }) => base ? `${tip} ${base}\n` : `${tip}\n`).join("");
    // Git would otherwise flush after each commit.
    const env = { ...childEnvironment(), GIT_FLUSH: "0" };
    return outputOf(args, await gitAsync(root, args, { input, env }));
  }));
  return parseDiffs(outputs.join("").split("\0"));
}

function parseDiffs(tokens: readonly string[]): Map<string, Diff> {
  const diffs = new Map<string, Diff>();
  let diff: Diff = { lines: 0, paths: [], records: [] };
  for (let at = 0; at < tokens.length; at++) {
    const [, added, deleted, named] = /^(\d+|-)\t(\d+|-)\t(.*)$/s.exec(tokens[at]) ?? [];
    if (named === undefined) {
      diffs.set(tokens[at], diff = { lines: 0, paths: [], records: [] });
      continue;
    }
    // A rename has its two paths in the next two tokens.
    const path = named || tokens[at += 2];
    if (isRecordPath(path)) diff.records.push(path);
    else {
      diff.paths.push(path);
      diff.lines += (Number(added) || 0) + (Number(deleted) || 0);
    }
  }
  return diffs;
}
