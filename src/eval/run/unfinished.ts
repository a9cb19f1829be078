import { rowsOf } from "./folder.ts";
import { readRecord } from "./record.ts";
import { allTrials, slotOf } from "./schedule.ts";

/**
 * True if the run in `folder` was stopped, or is still going on, before it tried each of its
 * trials. False for rows that have no `run.json` beside them, since nothing says what was planned.
 */
export function isUnfinished(folder: string): boolean {
  const record = readRecord(folder);
  if (!record || record.finished) return false;
  if (record.audit) return true;
  const tried = new Set(Array.from(rowsOf(folder), slotOf));
  return [...allTrials(record)].some((id) => !tried.has(slotOf(id)));
}
