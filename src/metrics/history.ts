// What the metrics read from git, in a fixed number of runs whatever the length of the history.
import type { Config } from "../config/config.ts";
import { isRecordPath } from "../core/records.ts";
import { type LineCount, lineCounts } from "../git/diff.ts";
import { type LoggedCommit, readLogSync } from "../git/log.ts";
import { branchRefs, commitOf } from "../git/refs.ts";
import { gitSetting } from "../git/settings.ts";
import { hasCode, messageOf, type Problem, StoneError } from "../platform/errors.ts";
import { sharedBranches } from "./current_item.ts";
import { type Message, readMessage } from "./message.ts";

export interface Commit
  extends Pick<LoggedCommit, "id" | "parents" | "authored" | "committed" | "committerEmail"> {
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

/** The branch that work is merged into: the one named, else the config's, else the usual one. */
export function findTip(root: string, config: Config, ref: string | undefined): Tip {
  if (ref !== undefined) return { name: ref, commit: requireCommit(root, ref, "--ref") };
  const refs = sharedBranches(config).flatMap((
    name,
  ) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
  const known = branchRefs(root);
  const found = refs.find((name) => known.has(name));
  if (found) return { name: found.replace(/^refs\/\w+\//, ""), commit: known.get(found)!.commit };
  return { name: "HEAD", commit: commitOf(root, "HEAD") };
}

/** The id of the commit that was named after `flag`. It is an error if there is none. */
export function requireCommit(root: string, name: string, flag: string): string {
  const commit = commitOf(root, name);
  if (commit !== undefined) return commit;
  throw new StoneError(`Cannot find the commit "${name}"`, {
    hint: `Check the value of ${flag}, or fetch it`,
  });
}

/** Every commit that leads to `tip`, by id. */
export function readCommits(root: string, tip: string): Map<string, Commit> {
  const log = readLogSync(root, { from: tip, notes: "cornerstone" });
  return new Map(log.map(({ id, parents, authored, committed, committerEmail, message, note }) => [
    id,
    { id, parents, authored, committed, committerEmail, message: readMessage(message, note) },
  ]));
}

/** Tells whether `owner/repo` is where `origin` points. Git is asked at the first question. */
export function homeTest(root: string): (repo: string) => boolean {
  let url: string | undefined;
  return (repo) => {
    url ??= (gitSetting(root, "remote.origin.url") ?? "").toLowerCase().replace(
      /(?:\.git)?\/?$/,
      "",
    );
    return ["/", ":"].some((before) => url!.endsWith(before + repo.toLowerCase()));
  };
}

/**
 * The diff from `base` to `tip` for each pair, by `tip`. An undefined base is the empty tree. Where
 * the clone lacks a file's contents there is none, and `problems` says so.
 */
export async function readDiffs(
  root: string,
  pairs: readonly { tip: string; base: string | undefined }[],
  problems: Problem[],
): Promise<Map<string, Diff>> {
  try {
    return new Map([...await lineCounts(root, pairs)].map(([tip, files]) => [tip, diffOf(files)]));
  } catch (error) {
    if (!hasCode(error, "git-failed")) throw error;
    const message = `No size is known. ${messageOf(error)}`;
    problems.push({
      level: "warning",
      path: ".git",
      message,
      hint: "Check the clone with `git fsck`",
    });
    return new Map();
  }
}

function diffOf(files: readonly LineCount[]): Diff {
  const diff: Diff = { lines: 0, paths: [], records: [] };
  for (const { path, lines } of files) {
    if (isRecordPath(path)) diff.records.push(path);
    else {
      diff.paths.push(path);
      diff.lines += lines;
    }
  }
  return diff;
}
