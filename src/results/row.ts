// One line of `runs.jsonl`. The fields of the Python Cornerstone keep their names and meaning.

import type { ErrorKind } from "../harness/launch/failure.ts";
import type { Usage } from "../harness/usage.ts";
import { sortedUnique } from "../platform/text.ts";

export const ROWS_FILE = "runs.jsonl";
export const SCRIPTED = "scripted";

export type CheckKind = "outcome" | "contract";

export interface CheckResult {
  check: string;
  label: string;
  kind: CheckKind;
  /** Null for a behaviour check that had no occasion. */
  pass: boolean | null;
  detail: string;
  /** Of a behaviour check. */
  form?: string;
  /** Whose check it is, in an audit, which grades those of all components. */
  component?: string;
  occasions?: number;
  followed?: number;
  /** A model judged it, and no person's labels have confirmed that judge. */
  uncalibrated?: boolean;
}

/** What was measured, and with what. The optional facts are unknown in older files. */
export interface Provenance {
  component: string;
  harness: string;
  model: string;
  scripted: boolean;
  role?: string;
  harness_version?: string;
  /** `none`, `bubblewrap` or `command`. Trials that ran in several have each, after commas. */
  sandbox?: string;
  /** From `modelProfileHash`. */
  model_profile_hash?: string;
  /** The hash that `inventory` gives for the component. */
  component_hash?: string;
  /** By name, the hash of each wording that the run played as a variant beside the component. */
  wording_hashes?: Record<string, string>;
  scenarios_hash?: string;
  /** How many scenarios the eval has, also where this run played only some. */
  scenario_count?: number;
  /** The ids of the other components that were on in every variant. Unknown up to 2.0.0. */
  beside?: string[];
  /**
   * The run that played the trial: unique, and unchanged by a resume and in a reused baseline.
   * Rows that share it, the scenario, the variant and the trial are one trial.
   */
  run?: string;
  /** When the trial ended, in local time: `YYYY-MM-DDTHH:MM:SS`. */
  date?: string;
}

export interface TrialRow extends Provenance {
  scenario: string;
  /** Of this scenario alone, so that its trials outlive a change to another. */
  scenario_hash?: string;
  variant: string;
  /** From 1. */
  trial: number;
  checks: CheckResult[];
  /** Whether the skill or agent should have fired, and whether it did, where both are known. */
  firing?: { should: boolean; fired: boolean };
  usage: Usage;
  /** Empty if the harness ended by itself. */
  error: string;
  error_kind?: ErrorKind;
  /** The agent was stopped at the scenario's `max_turns`, which is no error. */
  cut_short?: boolean;
  /** The harness error was a sandbox that did not start. */
  sandbox_failure?: boolean;
  /** How often the trial was started again after a harness error. */
  retries?: number;
  /** A baseline trial that an earlier run played. */
  reused?: boolean;
  /** `i/n`. */
  shard?: string;
  /** The agent's final text and its changes, as files relative to the folder of `runs.jsonl`. */
  report_file?: string;
  diff_file?: string;
}

/** True for a trial that says nothing about the component. */
export function isHarnessError(row: TrialRow): boolean {
  return row.error_kind === "harness";
}

/** True if the trial ended by itself and no check of that kind failed. */
export function passes(row: TrialRow, kind: CheckKind): boolean {
  return row.error === "" &&
    !row.checks.some((check) => check.kind === kind && check.pass === false);
}

/** True if the checks of that kind all had no occasion: then the trial is no pass and no failure. */
export function hasNoOccasion(row: TrialRow, kind: CheckKind): boolean {
  const own = row.checks.filter((check) => check.kind === kind);
  return row.error === "" && own.length > 0 && own.every(({ pass }) => pass === null);
}

/** The variant that the others are compared with. */
export function baselineOf(variants: readonly string[]): string | undefined {
  return ["without", "none"].find((name) => variants.includes(name));
}

/** A run's `sandbox` in words for a page. */
export function sandboxText(sandbox: string): string {
  const words = new Map([["none", "no sandbox"], ["command", "the repo's own sandbox command"]]);
  const each = sandbox.split(", ").map((name) => words.get(name) ?? `the ${name} sandbox`);
  return each.length > 1 ? `some trials with ${each.join(", some with ")}` : `with ${each[0]}`;
}

/** The `sandbox` of several trials or results together. Undefined where none of them says. */
export function sandboxesOf(parts: readonly Pick<Provenance, "sandbox">[]): string | undefined {
  return sortedUnique(parts.flatMap(({ sandbox }) => sandbox?.split(", ") ?? [])).join(", ") ||
    undefined;
}
