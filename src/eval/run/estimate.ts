import { meanOf } from "../../results/measurement.ts";
import type { StoredResult } from "../../results/result_reader.ts";
import type { Run } from "./prepare.ts";

/** What one run is going to take. */
export interface Estimate {
  component: string;
  harness: string;
  model: string;
  scripted: boolean;
  /** Still to play. */
  trials: number;
  /** Taken from the baseline of an earlier run, and played before a resume. */
  reused: number;
  finished: number;
  /** At the means of `basis`, a result file. Null where there is none, or it lacks the figure. */
  cost_usd: number | null;
  seconds: number | null;
  basis: string | null;
  /** If every trial used all of `eval.trial_budget`. Null if the harness does not stop there. */
  max_cost_usd: number | null;
}

/** Goes by the newest result of the component on that model, else of any component on it. */
export function estimateOf(run: Run, results: readonly StoredResult[]): Estimate {
  const { plan: { provenance, launch, evaluation }, record, open: trials, reused, done } = run;
  const { component, harness, model, scripted } = provenance;
  const alike = results.filter(({ measurement }) =>
    measurement.model === model && measurement.harness === harness
  );
  const basis = alike.findLast(({ measurement }) => measurement.component === component) ??
    alike.at(-1);
  const total = (mean: number | undefined): number | null =>
    mean === undefined ? null : Number((mean * trials).toFixed(4));
  const cells = basis?.measurement.cells ?? [];
  const seconds = meanOf(cells, "seconds");
  return {
    component,
    harness,
    model,
    scripted,
    trials,
    reused,
    finished: done.size,
    cost_usd: total(scripted ? 0 : meanOf(cells, "cost_usd")),
    seconds: total(seconds && seconds / Math.max(1, Math.min(record.settings.jobs, trials))),
    basis: basis?.path ?? null,
    max_cost_usd: total(launch.capped ? evaluation.project.config.eval.trial_budget : undefined),
  };
}
