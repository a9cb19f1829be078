// What the runner is asked, what it tells while it works, and what it returns.
import type { Problem, StoneError } from "../../platform/errors.ts";
import type { Report } from "../../results/report.ts";
import type { TrialRow } from "../../results/row.ts";
import type { Estimate } from "./estimate.ts";
import type { Selection } from "./plan.ts";

/** What evals and audits are asked. What is left out comes from the resumed run, else the config. */
export interface RunRequest extends Selection {
  timeout?: number;
  jobs?: number;
  retries?: number;
  /** In USD, for all runs together. */
  budget?: number;
  budget_trials?: number;
  budget_tokens?: number;
  /** `i/n`. */
  shard?: string;
  resume?: boolean;
  /** Leaves each trial's workspace on disk. */
  keep?: boolean;
}

export type Budgets = Pick<RunRequest, "budget" | "budget_trials" | "budget_tokens">;

export interface EvalRequest extends RunRequest {
  /** With `resume` they may be empty, or name the folders of runs. */
  ids: readonly string[];
  /** Leaves out a component that cannot be evaluated, and goes on with the others. */
  lenient?: boolean;
  trials?: number;
  until_decided?: boolean;
  /** Reuses no baseline. */
  fresh?: boolean;
}

export interface Progress {
  /** Of all runs of the request. */
  done: number;
  total: number;
  spent_usd: number;
}

export interface Observer {
  notice?(text: string): void;
  warnings?(problems: readonly Problem[]): void;
  skipped?(id: string, cause: StoneError): void;
  /** Called before anything is spent or written. It throws to refuse. */
  approve?(estimates: readonly Estimate[], budgets: Budgets): void | Promise<void>;
  /** A run starts, or a trial has ended. */
  progress?(progress: Progress, row?: TrialRow): void;
}

/** Why a run ended before all its trials were played. */
export interface Stop {
  reason: "interrupted" | "budget" | "usage-limit" | "balance" | "harness" | "errors";
  message: string;
  /** Of a budget that is not money. */
  unit?: "trials" | "tokens";
  /** When the usage limit lifts, if the harness says so. */
  resets_at?: string;
}

export interface RunOutcome {
  component: string;
  harness: string;
  model: string;
  /** From the repo root. */
  folder: string;
  /** A shard and a run that was stopped have none. */
  result_file: string | undefined;
  report: Report | undefined;
  stopped: Stop | undefined;
  /** A trial of a variant other than the baseline failed a check, or no trial counts. */
  failed: boolean;
}
