// G1 where the gate finds a ticket ready. A gate run leaves the work tree alone, so the record
// waits in the git folder until a command that writes records takes it along.
import { basename, join } from "node:path";
import { readConfig } from "../config/config.ts";
import { workTreeFiles } from "../core/layout.ts";
import { commonGitFolder } from "../git/folders.ts";
import { now, today } from "../platform/clock.ts";
import { isSystemError, StoneError } from "../platform/errors.ts";
import { exists, removeFile, writeAtomic } from "../platform/files.ts";
import { sha256 } from "../platform/hash.ts";
import { currentWork, itemOfWork } from "./current_item.ts";
import { ticketKeys } from "./message.ts";
import { itemKey, readRecordsIn, type StoredRecord, writeRecord } from "./records.ts";

/**
 * Notes that the ticket of the checked-out branch has passed its check. On a shared branch the key
 * in the name of `ticketFile` says which item that is. It does nothing in CI, whose clone is thrown
 * away, and no failure to write changes a gate's verdict.
 */
export function noteTicketReady(root: string, ticketFile: string | undefined): void {
  if (!["", "0", "false"].includes(Deno.env.get("CI")?.toLowerCase() ?? "")) return;
  try {
    const config = readConfig(workTreeFiles(root))?.config;
    const work = config && currentWork(root, config);
    const item = ticketKeys(basename(ticketFile ?? ""))[0] ?? (work && itemOfWork(work));
    if (item === undefined) return;
    // One a day, since a branch's name may be used again.
    const path = join(waitingFolder(root), `${today()}-${sha256(itemKey(item)).slice(0, 12)}.json`);
    if (exists(path)) return;
    const first = work?.commits.map(({ authored }) => authored).sort((a, b) => a - b)[0];
    const record = {
      item,
      branch: work?.branch,
      kind: "gate",
      at: now().toISOString(),
      gate: "G1",
      result: "passed",
      by_check: true,
      first_commit_at: first === undefined ? undefined : new Date(first).toISOString(),
    };
    writeAtomic(path, `${JSON.stringify(record, null, 2)}\n`);
  } catch (error) {
    if (!(error instanceof StoneError) && !isSystemError(error)) throw error;
  }
}

/** The records that only this clone has, oldest first. Their paths are absolute. */
export function waitingRecords(root: string): StoredRecord[] {
  return readRecordsIn(waitingFolder(root), waitingFolder(root), []);
}

/** Moves the item's waiting records into the work tree, and returns their paths there. */
export function takeWaitingRecords(root: string, item: string): string[] {
  return waitingRecords(root).filter((record) => itemKey(record.item) === itemKey(item))
    .map(({ path, time: _, ...record }) => {
      const written = writeRecord(root, record);
      removeFile(path);
      return written;
    });
}

function waitingFolder(root: string): string {
  return join(commonGitFolder(root), "stone", "metrics");
}
