// What an audit found, as data. Shares run from 0 to 1.
import type { Interval } from "../results/interval.ts";
import type { AuditSubject } from "./subject.ts";

export type AuditDecision = "keep" | "remove" | "undecided" | "exempt";

/** Why a decision fell as it did. Code branches on this, and people read `reason`. */
export type DecisionCause =
  | "changes-behaviour"
  | "helps-tasks"
  | "saves-tokens"
  | "done-anyway"
  | "ignored"
  | "redundant"
  | "no-effect"
  | "too-little-evidence"
  | "not-confirmed"
  | "quick"
  | "exempt";

/** The trials of one side that had an occasion or a task check, and how many of them went well. */
export interface Share {
  trials: number;
  good: number;
}

export interface Contrast {
  with: Share;
  without: Share;
  scenarios: number;
  /** Of with minus without. */
  interval: Interval;
}

export interface AuditedComponent extends AuditSubject {
  decision: AuditDecision;
  cause: DecisionCause;
  reason: string;
  /** Of the check that the decision rests on. */
  adherence?: Contrast;
  /** Of each check that had an occasion, by name. */
  adherence_by_check?: Record<string, Contrast>;
  /** The component that stays and does this one's work, where the cause is `redundant`. */
  covered_by?: string;
  /** From the screen. They only ever keep text, and are no verdict. */
  pass_z?: number;
  token_z?: number;
}

/** The full set-up against the pruned one, or in a quick audit against none. */
export interface SetupComparison {
  off: string[];
  trials: number;
  pass?: Contrast;
  /** Means of a trial. */
  tokens?: { with: number; without: number; ratio_interval?: Interval };
  cost_usd?: { with: number; without: number };
  accepted: boolean;
}

export interface AuditResult {
  date: string;
  harness: string;
  harness_version?: string;
  model: string;
  scripted: boolean;
  /** What held the trials, as their rows name it. */
  sandbox?: string;
  quick: boolean;
  /** The run's folder from the repo root, which holds its transcripts and is not committed. */
  folder: string;
  scenarios: number;
  scenarios_hash: string;
  trials: number;
  spent_usd: number;
  confirmed: boolean;
  /** In the order played. The last is the one that the decisions rest on. */
  comparisons: SetupComparison[];
  components: AuditedComponent[];
  /** Sentences on what this audit did not show, and on trials that were lost. */
  limits: string[];
}
