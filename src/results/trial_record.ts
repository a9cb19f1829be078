// What is kept of a trial once its transcript is left behind.
import type { ErrorKind } from "../harness/launch/failure.ts";
import { type Measure, MEASURES } from "../harness/usage.ts";
import { type Observations, observationsOf } from "./observations.ts";
import { passes, type TrialRow } from "./row.ts";

export interface TrialRecord {
  run: string;
  scenario: string;
  scenario_hash?: string;
  variant: string;
  trial: number;
  outcome: boolean;
  contract: boolean;
  error_kind?: ErrorKind;
  sandbox_failure?: boolean;
  reused?: boolean;
  observed?: Observations;
  usage: Partial<Record<Measure, number>>;
}

export function recordOf(row: TrialRow): TrialRecord {
  const { run = "", scenario, scenario_hash, variant, trial, error_kind } = row;
  const measured = MEASURES.filter((measure) => row.usage[measure] !== undefined);
  const observed = error_kind === "harness" ? undefined : observationsOf(row);
  return {
    ...observed && { observed },
    run,
    scenario,
    scenario_hash,
    variant,
    trial,
    outcome: passes(row, "outcome"),
    contract: passes(row, "contract"),
    error_kind,
    sandbox_failure: row.sandbox_failure || undefined,
    reused: row.reused || undefined,
    usage: Object.fromEntries(measured.map((measure) => [measure, row.usage[measure]])),
  };
}

/** What makes two rows or records of one measurement the same trial. */
export function trialKey(
  { run, scenario, variant, trial }: Pick<TrialRow, "run" | "scenario" | "variant" | "trial">,
): string {
  return [run, scenario, variant, trial].join("\0");
}

/**
 * Adds a record to those held by `trialKey`, and is false for a trial that is there already. An
 * attempt that counts replaces a harness error, and the first playing replaces a reuse of it.
 */
export function addRecord(held: Map<string, TrialRecord>, record: TrialRecord): boolean {
  const key = trialKey(record);
  const before = held.get(key);
  const isNew = !before || (before.error_kind === "harness" && record.error_kind !== "harness");
  if (isNew || (before.reused && !record.reused && record.error_kind !== "harness")) {
    held.set(key, record);
  }
  return isNew;
}
