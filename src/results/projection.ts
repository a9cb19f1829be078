import { effectInterval, type EffectSummary, rounded, verdictOf } from "./interval.ts";

/** The largest eval that is worth proposing. */
export const MOST_SCENARIOS = 300;
const MOST_TRIALS = 30;

export interface More {
  /** More scenarios, or more trials of each scenario. */
  count: number;
  /** The trials that this adds in both variants, and their cost at the mean so far. */
  runs: number;
  cost_usd: number | null;
}

/** The smallest addition that would give a verdict if effect and spread stayed as measured. */
export function toDecide(
  evidence: EffectSummary,
  minGain: number,
  trialCost: number | undefined,
): { more_scenarios: More | null; more_trials: More | null } {
  const { scenarios, trials, noise } = evidence;
  const spread = Math.max(evidence.spread, noise);
  const smallest = (
    limit: number,
    runsEach: number,
    grown: (count: number) => Partial<EffectSummary>,
  ): More | null => {
    for (let count = 1; count <= limit; count++) {
      const interval = effectInterval({ ...evidence, ...grown(count) });
      if (verdictOf(interval, minGain) === "inconclusive") continue;
      const runs = 2 * count * runsEach;
      return { count, runs, cost_usd: trialCost === undefined ? null : rounded(runs * trialCost) };
    }
    return null;
  };
  return {
    more_scenarios: smallest(
      MOST_SCENARIOS - scenarios,
      Math.ceil(trials),
      (count) => ({ scenarios: scenarios + count, spread }),
    ),
    // More trials shrink the noise within a scenario, not the real differences between scenarios.
    more_trials: smallest(MOST_TRIALS - trials, scenarios, (count) => {
      const left = noise * trials / (trials + count);
      return { trials: trials + count, noise: left, spread: spread - noise + left };
    }),
  };
}
