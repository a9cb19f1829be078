// What an audit's run is asked, what it tells before it spends, and what it returns.
import type { Budgets, Observer, RunRequest, Stop } from "../../eval/run/request.ts";
import type { TrialPrice } from "../price.ts";
import type { AuditResult } from "../result.ts";
import type { AuditPhase } from "../trial.ts";

export interface AuditRequest extends RunRequest {
  /** Plays everything against nothing, and removes nothing. */
  quick?: boolean;
}

/** What is left to play. For a shard, the figures are those of its own part. */
export interface AuditEstimate {
  harness: string;
  model: string;
  scripted: boolean;
  quick: boolean;
  /** How many components the trials switch off, and how many are on in all of them. */
  components: number;
  exempt: number;
  scenarios: number;
  /** Up to the end of the first confirmation, and with a second one. */
  trials: number;
  most_trials: number;
  /** Played before a resume. */
  finished: number;
  spent_usd: number;
  price: TrialPrice;
  cost_usd: number;
  budgets: Budgets;
  /** Sentences on what an audit of this size and budget will not be able to show. */
  warnings: string[];
}

export interface AuditObserver extends Omit<Observer, "approve" | "skipped"> {
  /** Called before anything is spent or written. It throws to refuse. */
  approve?(estimate: AuditEstimate): void | Promise<void>;
}

export interface AuditOutcome {
  /** Of an unfinished audit, what is known so far. It then removes nothing. */
  result: AuditResult;
  /** From the repo root. A shard and an unfinished audit have none. */
  result_file: string | undefined;
  /** Its page, from the repo root, where there is a result file. */
  html?: string;
  stopped: Stop | undefined;
  /** Of a shard: the phase whose part it played, if one was open. */
  shard?: { name: string; phase: AuditPhase | undefined };
}
