import type { Measure } from "../harness/usage.ts";
import { compareText, sortedUnique } from "../platform/text.ts";
import type { Observations } from "./observations.ts";
import { baselineOf, type Provenance } from "./row.ts";
import type { TrialRecord } from "./trial_record.ts";

/** Enough to give the mean and the standard error of some values. */
export interface Sums {
  count: number;
  total: number;
  squares: number;
}

/** The trials of one scenario in one variant. */
export interface Cell {
  scenario: string;
  variant: string;
  /** The trials that count. Harness errors are in `errors` and nowhere else. */
  trials: number;
  errors: number;
  /** How many trials passed each kind of check. */
  outcome: number;
  contract: number;
  /** No trial that counts failed anything. */
  flawless: boolean;
  /** The failures that ran out of time. An older table has none of these three counts. */
  timeouts?: number;
  /** The failures that ran out of budget or turns. */
  over_budget?: number;
  /** The part of `errors` in which a sandbox did not start. */
  sandbox_failures?: number;
  observed?: Observations;
  usage: Partial<Record<Measure, Sums>>;
}

/** Trials of one component on one model: from rows, from a result file, or from several. */
export interface Measurement extends MeasurementFacts {
  cells: Cell[];
  /** The trials that the cells sum. Undefined where an older table gave only the sums. */
  trials?: TrialRecord[];
}

export interface MeasurementFacts extends Omit<Provenance, "run"> {
  /** An outcome rests on a model judge that no person has calibrated. */
  uncalibrated: boolean;
  retries: number;
  /** No trial had a contract check, so that rate measures nothing. */
  no_contract: boolean;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The total of a count that older tables lack; undefined if no cell has it. */
export function countIn(
  cells: readonly Cell[],
  key: "timeouts" | "over_budget" | "sandbox_failures",
): number | undefined {
  const known = cells.flatMap((cell) => cell[key] ?? []);
  return known.length > 0 ? sum(known) : undefined;
}

/** The sums of one measure over cells; undefined if none of them has a value. */
export function sumsOf(cells: readonly Cell[], measure: Measure): Sums | undefined {
  const all = cells.flatMap(({ usage }) => usage[measure] ?? []);
  if (all.length === 0) return undefined;
  const add = (key: keyof Sums): number => sum(all.map((sums) => sums[key]));
  return { count: add("count"), total: add("total"), squares: add("squares") };
}

export function meanOf(cells: readonly Cell[], measure: Measure): number | undefined {
  const sums = sumsOf(cells, measure);
  return sums && sums.total / sums.count;
}

/** The mean of all tokens of a trial: read, read from the cache, and written. */
export function meanTokens(cells: readonly Cell[]): number | undefined {
  const parts = (["input_tokens", "cache_read_tokens", "output_tokens"] as const)
    .flatMap((measure) => meanOf(cells, measure) ?? []);
  return parts.length > 0 ? sum(parts) : undefined;
}

/** The variants by name, the baseline last. */
export function variantsOf(cells: readonly Cell[]): string[] {
  const names = sortedUnique(cells.map(({ variant }) => variant));
  const base = baselineOf(names);
  return base ? [...names.filter((name) => name !== base), base] : names;
}

export function cellsOf(cells: readonly Cell[], variant: string): Cell[] {
  return cells.filter((cell) => cell.variant === variant);
}

/** Orders names so that `T2` comes before `T10`. */
export function compareNames(a: string, b: string): number {
  const padded = (name: string): string => name.replace(/\d+/g, (run) => run.padStart(12, "0"));
  return compareText(padded(a), padded(b)) || compareText(a, b);
}
