import type { RunPlan } from "./plan.ts";
import type { RunRecord, StoredRun } from "./record.ts";
import type { Templates } from "./templates.ts";

/** A run whose workspaces are built, ready to be priced and played. */
export interface Run {
  plan: RunPlan;
  templates: Templates;
  record: RunRecord;
  /** Set for a run that is resumed. */
  folder: string | undefined;
  /** The runs that its baseline may come from. */
  sources: readonly StoredRun[];
  /** The trials that have a row which counts. */
  done: Set<string>;
  /** How many trials it will take from `sources`, and how many it has to play. */
  reused: number;
  open: number;
}
