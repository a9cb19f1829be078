import { meanOf, meanTokens } from "../../results/measurement.ts";
import { type Power, powerOf } from "../../results/power.ts";
import type { StoredResult } from "../../results/result_reader.ts";
import { baselineOf } from "../../results/row.ts";
import type { Expectation } from "../scenarios/schema.ts";
import type { Run } from "./prepared.ts";

/** What one run is going to take. */
export interface Estimate {
  component: string;
  harness: string;
  model: string;
  scripted: boolean;
  /** The model is on the user's own server, and has no price. No judge has another. */
  free: boolean;
  /** Still to play. */
  trials: number;
  /** Taken from the baseline of an earlier run, and played before a resume. */
  reused: number;
  finished: number;
  /** At the means of `basis`, a result file. Null where there is none, or it lacks the figure. */
  cost_usd: number | null;
  seconds: number | null;
  tokens: number | null;
  basis: string | null;
  /** `basis` timed the agent alone, so `seconds` leaves out set-up and checks. */
  agent_time_only: boolean;
  /** If every trial used all of `eval.trial_budget`. Null if the harness does not stop there. */
  max_cost_usd: number | null;
  /** What the whole run can show by itself. Null if it compares nothing. */
  power: Power | null;
  /** There is a result for today's text on this model, which the run can add to. */
  adds_to_results: boolean;
  /** How many of the eval's scenarios the run does not play. */
  scenarios_left_out: number;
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
  const wholeTrial = meanOf(cells, "trial_seconds");
  const seconds = wholeTrial ?? meanOf(cells, "seconds");
  const { scenarios, variants, trials: rounds, jobs } = record.settings;
  const { trial_budget, min_gain } = evaluation.project.config.eval;
  const free = launch.free &&
    run.plan.scenarios.every(({ expect }) => !expect.some(hasOwnModel));
  const compares = variants.length > 1 && baselineOf(variants) !== undefined;
  return {
    component,
    harness,
    model,
    scripted,
    free,
    trials,
    reused,
    finished: done.size,
    cost_usd: total(scripted || free ? 0 : meanOf(cells, "cost_usd")),
    seconds: total(seconds && seconds / Math.max(1, Math.min(jobs, trials))),
    tokens: total(meanTokens(cells)),
    basis: basis?.path ?? null,
    agent_time_only: wholeTrial === undefined && seconds !== undefined,
    max_cost_usd: total(launch.capped ? trial_budget : undefined),
    power: compares ? powerOf(scenarios.length, rounds, min_gain) : null,
    adds_to_results: alike.some(({ measurement }) =>
      measurement.component === component &&
      measurement.component_hash === provenance.component_hash
    ),
    scenarios_left_out: evaluation.suite.scenarios.length - scenarios.length,
  };
}

function hasOwnModel(item: Expectation): boolean {
  return item.check === "judge" && item.model !== undefined;
}
