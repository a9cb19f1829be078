import type { Config } from "../config/config.ts";
import { currentBranch } from "../git/head.ts";
import { type LoggedCommit, tryReadLog } from "../git/log.ts";
import { usageError } from "../platform/errors.ts";
import { readMessage, ticketKeys } from "./message.ts";

export interface Work {
  branch: string;
  /** Those that no shared branch holds, newest first. */
  commits: LoggedCommit[];
}

/** The branches that work is merged into, and that belong to no item. */
export function sharedBranches({ branches }: Config): string[] {
  return [branches.integration, branches.main, "main", "master"].flatMap((name) => name || []);
}

/** Undefined unless a work branch is checked out. */
export function currentWork(root: string, config: Config): Work | undefined {
  const branch = currentBranch(root);
  const shared = sharedBranches(config);
  if (branch === undefined || shared.includes(branch)) return undefined;
  const not = shared.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
  return { branch, commits: tryReadLog(root, { from: "HEAD", not, ignoreMissing: true }) ?? [] };
}

/** The ticket in the branch's commits or its name, else its name. */
export function itemOfWork({ branch, commits }: Work): string {
  const ticket = commits.map(({ message }) => readMessage(message).ticket).find(Boolean);
  return ticket ?? ticketKeys(branch)[0] ?? branch;
}

/** The item of the checked-out branch. It is an error if that is no work branch. */
export function currentItem(root: string, config: Config): { item: string; branch: string } {
  const work = currentWork(root, config);
  if (work) return { item: itemOfWork(work), branch: work.branch };
  const branch = currentBranch(root);
  throw usageError(
    `Cannot tell which item this is for: ${
      branch ? `"${branch}" is not a work branch` : "no branch is checked out"
    }`,
    "Name it with --item <ticket or pull request>",
  );
}
