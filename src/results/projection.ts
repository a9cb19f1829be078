// How much larger an inconclusive eval would have to be.
import { effectInterval, type EffectSummary, rounded, verdictOf } from "./interval.ts";

/** The largest eval that is worth proposing. */
export const MOST_SCENARIOS = 300;
const MOST_TRIALS = 30;
/** New trials fall short of their mean by this many standard errors one time in five. */
const BAD_LUCK = 0.84;

export interface More {
  /** More scenarios, or more trials of each scenario. */
  count: number;
  /** The trials that this adds in both variants, and their cost at the mean so far. */
  runs: number;
  cost_usd: number | null;
}

/** Null stands for a way that would not decide at a size worth proposing. */
export interface ToDecide {
  more_scenarios: More | null;
  more_trials: More | null;
}

/** A larger eval, and the standard error that its new trials add to the effect. */
interface Grown {
  summary: EffectSummary;
  error: number;
}

/**
 * The smallest additions that would give a verdict about four times in five, if the true effect
 * and spread are as measured.
 */
export function toDecide(
  summary: EffectSummary,
  minGain: number,
  trialCost: number | undefined,
): ToDecide {
  const { scenarios, trials } = summary;
  const smallest = (limit: number, runsEach: number, grow: typeof withMoreTrials): More | null => {
    for (let count = 1; count <= limit; count++) {
      if (!decides(grow(summary, count), minGain)) continue;
      const runs = 2 * count * runsEach;
      return { count, runs, cost_usd: trialCost === undefined ? null : rounded(runs * trialCost) };
    }
    return null;
  };
  return {
    more_scenarios: smallest(MOST_SCENARIOS - scenarios, Math.ceil(trials), withMoreScenarios),
    // Single trials do not show how much of the spread more of them would take away.
    more_trials: trials < 2 ? null : smallest(MOST_TRIALS - trials, scenarios, withMoreTrials),
  };
}

function decides({ summary, error }: Grown, minGain: number): boolean {
  return [-BAD_LUCK, 0, BAD_LUCK].every((luck) => {
    const effect = Math.max(-1, Math.min(1, summary.effect + luck * error));
    return verdictOf(effectInterval({ ...summary, effect }), minGain) !== "inconclusive";
  });
}

function withMoreScenarios(summary: EffectSummary, count: number): Grown {
  const scenarios = summary.scenarios + count;
  const spread = Math.max(summary.spread, summary.noise);
  return {
    summary: { ...summary, scenarios, spread },
    error: Math.sqrt(count * spread) / scenarios,
  };
}

/** More trials shrink the noise within a scenario, not the real differences between scenarios. */
function withMoreTrials(summary: EffectSummary, count: number): Grown {
  const trials = summary.trials + count;
  const noise = summary.noise * summary.trials / trials;
  const spread = Math.max(0, summary.spread - summary.noise) + noise;
  return {
    summary: { ...summary, trials, noise, spread },
    error: Math.sqrt(noise * count / trials / summary.scenarios),
  };
}
