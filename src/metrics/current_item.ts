import type { Config } from "../config/config.ts";
import { currentBranch } from "../git/head.ts";
import { tryReadLog } from "../git/log.ts";
import { usageError } from "../platform/errors.ts";
import { readMessage, ticketKeys } from "./message.ts";

/** The item of the checked-out branch: the ticket in its name or its commits, else its name. */
export function currentItem(root: string, { branches }: Config): { item: string; branch: string } {
  const branch = currentBranch(root);
  const shared = [branches.main, branches.integration, "main", "master"].filter(Boolean);
  if (branch === undefined || shared.includes(branch)) {
    throw usageError(
      `Cannot tell which item this is for: ${
        branch ? `"${branch}" is not a work branch` : "no branch is checked out"
      }`,
      "Name it with --item <ticket or pull request>",
    );
  }
  const others = shared.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
  const own = tryReadLog(root, { from: "HEAD", not: others, ignoreMissing: true }) ?? [];
  const ticket = own.map(({ message }) => readMessage(message).ticket).find(Boolean);
  return { item: ticket ?? ticketKeys(branch)[0] ?? branch, branch };
}
