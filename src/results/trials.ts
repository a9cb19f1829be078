// Single trials, with the files that a run keeps beside its rows.
import { join } from "node:path";
import { groupBy } from "../platform/data.ts";
import { isFile, statOf } from "../platform/files.ts";
import { formatBytes } from "../platform/limits.ts";
import { realPath, relativeInside } from "../platform/paths.ts";
import { compareText } from "../platform/text.ts";
import { compareNames } from "./measurement.ts";
import { baselineOf, hasNoOccasion, isHarnessError, passes, type TrialRow } from "./row.ts";
import { readRuns, type Runs } from "./runs.ts";
import { measurementKey } from "./tally.ts";
import { trialKey } from "./trial_record.ts";

export interface Trial {
  row: TrialRow;
  /** The folder of its `runs.jsonl`. */
  folder: string;
}

/** Two trials of one scenario, of which only one passed. */
export interface Disagreement {
  scenario: string;
  passed: Trial;
  failed: Trial;
}

/** The sums of the files, and the trials that they count, in the order of scenario and trial. */
export function readTrials(files: readonly string[]): Runs & { trials: Trial[] } {
  const kept = new Map<string, Trial>();
  const runs = readRuns(
    files,
    (row, folder) => kept.set(`${measurementKey(row)}\0${trialKey(row)}`, { row, folder }),
  );
  const trials = [...kept.values()].sort(({ row: a }, { row: b }) =>
    compareNames(a.scenario, b.scenario) || a.trial - b.trial || compareText(a.variant, b.variant)
  );
  return { ...runs, trials };
}

/** One pair for each scenario in which a variant and the baseline differ, the widest gap first. */
export function disagreements(trials: readonly Trial[]): Disagreement[] {
  const counted = trials.filter(({ row }) =>
    !isHarnessError(row) && !hasNoOccasion(row, "outcome")
  );
  const baseline = baselineOf(counted.map(({ row }) => row.variant));
  const hasPassed = ({ row }: Trial): boolean => passes(row, "outcome");
  const rate = (some: readonly Trial[]): number => some.filter(hasPassed).length / some.length;
  return [...groupBy(counted, ({ row }) => row.scenario)].flatMap(([scenario, all]) => {
    const base = all.filter(({ row }) => row.variant === baseline);
    const own = all.filter(({ row }) => row.variant !== baseline);
    const gain = rate(own) - rate(base);
    const [better, worse] = gain < 0 ? [base, own] : [own, base];
    const passed = better.find(hasPassed);
    const failed = worse.find((trial) => !hasPassed(trial));
    return passed && failed ? [{ gap: Math.abs(gain), pair: { scenario, passed, failed } }] : [];
  }).sort((a, b) => b.gap - a.gap).map(({ pair }) => pair);
}

/**
 * Where a file that a row names is. Rows travel between machines, so only a file in the run's own
 * folder counts. An older row gives a whole path, whose last part is the name.
 */
export function trialFile({ folder }: Trial, name: string | undefined): string | undefined {
  if (!name || name.includes("\0")) return undefined;
  return [name, name.split(/[\\/]/).at(-1)!].map((path) => join(folder, path))
    .find((path) => isFile(path) && relativeInside(realPath(folder), realPath(path)));
}

/** A file as text. Past `limit` bytes, its start and its end. */
export function excerptOf(path: string, limit: number): string {
  const size = statOf(path)?.size ?? 0;
  const file = Deno.openSync(path);
  const part = (start: number, length: number): string => {
    const bytes = new Uint8Array(length);
    file.seekSync(start, Deno.SeekMode.Start);
    return new TextDecoder().decode(bytes.subarray(0, file.readSync(bytes) ?? 0));
  };
  try {
    if (size <= limit) return part(0, size);
    const half = Math.floor(limit / 2);
    const cut = `[${formatBytes(size - 2 * half)} left out: the run's folder has the whole file]`;
    return `${part(0, half)}\n${cut}\n${part(size - half, half)}`;
  } finally {
    file.close();
  }
}
