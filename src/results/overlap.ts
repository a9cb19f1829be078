// Which results hold the same trials. Data names each trial; of an older table it has to be inferred.
import { daysBetween } from "../platform/clock.ts";
import { sameData } from "../platform/data.ts";
import { compareText } from "../platform/text.ts";
import { type Measurement, sum } from "./measurement.ts";
import type { StoredResult } from "./result_reader.ts";
import { measurementKey } from "./tally.ts";
import { addRecord, type TrialRecord } from "./trial_record.ts";

/** For how long release 2.0.0 reused the trials of a baseline. */
const REUSE_DAYS = 7;

/** How many trials count. */
export function sizeOf({ measurement }: Pick<StoredResult, "measurement">): number {
  return sum(measurement.cells.map(({ trials }) => trials));
}

/** The largest first. Of equal size, data comes before a table, and then the later one. */
export function largestFirst(results: readonly StoredResult[]): StoredResult[] {
  const hasData = ({ measurement }: StoredResult): number => Number(Boolean(measurement.trials));
  return [...results].reverse().sort((a, b) => sizeOf(b) - sizeOf(a) || hasData(b) - hasData(a));
}

/**
 * The results in their order, without those that larger ones repeat: a result saved twice, and
 * that of a run which was resumed, extended or merged with others later.
 */
export function withoutRepeats(results: readonly StoredResult[]): StoredResult[] {
  const kept: StoredResult[] = [];
  for (const result of largestFirst(results)) {
    if (!isRepeatOf(result, kept)) kept.push(result);
  }
  return results.filter((result) => kept.includes(result));
}

/** True if `others` hold every trial of `result`, or may hold some where a table cannot tell. */
export function isRepeatOf(result: StoredResult, others: readonly StoredResult[]): boolean {
  const key = measurementKey(result.measurement);
  const alike = others.filter(({ measurement }) => measurementKey(measurement) === key);
  const { trials } = result.measurement;
  const tabled = alike.filter(({ measurement }) => !trials || !measurement.trials);
  if (tabled.some((other) => mayBeOneRun(result, other))) return true;
  if (!trials || alike.length === 0) return false;
  const held = new Map<string, TrialRecord>();
  for (const { measurement } of alike) measurement.trials?.forEach((one) => addRecord(held, one));
  return !trials.some((trial) => addRecord(held, trial));
}

/** True if one of the two has only a table, and so may not say that it took the other's baseline. */
export function mayShareBaseline(a: StoredResult, b: StoredResult): boolean {
  const measurements = [a.measurement, b.measurement];
  if (measurements.every(({ trials }) => trials) || !measurements.every(isOfRelease2)) return false;
  const daysApart = (first: StoredResult, second: StoredResult): number =>
    daysBetween(first.measurement.date?.slice(0, 10) ?? "", startOf(second).slice(0, 10));
  return !(daysApart(a, b) > REUSE_DAYS || daysApart(b, a) > REUSE_DAYS);
}

/** Release 2.0.0 alone recorded a hash of the scenarios and not what was beside the component. */
export function isOfRelease2({ scenarios_hash, beside }: Measurement): boolean {
  return scenarios_hash !== undefined && beside === undefined;
}

/** When the run began, as its folder's name says, else when it ended. Empty if neither is known. */
export function startOf({ folder, measurement: { date = "" } }: StoredResult): string {
  const stamp = /(?:^|\/)(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)-[^/]*$/.exec(folder ?? "");
  if (!stamp) return date;
  const start = `${stamp.slice(1, 4).join("-")}T${stamp.slice(4).join(":")}`;
  return compareText(start, date) < 0 ? start : date;
}

/** A merged result names the folder of its first run, and the end of its last. */
function mayBeOneRun(a: StoredResult, b: StoredResult): boolean {
  if (a.folder !== undefined && a.folder === b.folder) return true;
  const endsDuring = ({ measurement: { date = "" } }: StoredResult, other: StoredResult): boolean =>
    date.includes("T") && date > startOf(other) && date <= (other.measurement.date ?? "");
  const { date, cells } = a.measurement;
  const isCopy = date === b.measurement.date &&
    (date?.includes("T") || sameData(cells, b.measurement.cells));
  return isCopy || endsDuring(a, b) || endsDuring(b, a);
}
