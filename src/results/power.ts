// What an eval of a given size can show, before any trial is played.
import { effectInterval, type EffectSummary, verdictOf } from "./interval.ts";
import { MOST_SCENARIOS } from "./projection.ts";

/** The mean of p (1 − p) over pass rates p that follow Beta(0.64, 0.86), as on tau-bench. */
const TYPICAL_VARIANCE = 0.147;

export interface Power {
  scenarios: number;
  /** Of each scenario in each variant. */
  trials: number;
  /**
   * The gain that is called `helps` about half of the time on typical tasks, in steps of 5 points.
   * Null if no result at all would give a verdict.
   */
  visible_gain: number | null;
  /** The fewest scenarios on which a perfect tie is `no-gain`. Null if no proposed size will do. */
  no_gain_scenarios: number | null;
}

/** What so many scenarios and trials can show, given the smallest gain that is worth having. */
export function powerOf(scenarios: number, trials: number, minGain: number): Power {
  const verdict = (summary: EffectSummary) => verdictOf(effectInterval(summary), minGain);
  const gains = Array.from({ length: 20 }, (_, index) => (index + 1) / 20);
  const sizes = Array.from({ length: MOST_SCENARIOS }, (_, index) => index + 1);
  const tie = { trials, effect: 0, spread: 0, noise: 0 };
  return {
    scenarios,
    trials,
    visible_gain: gains.find((gain) => verdict(typical(scenarios, trials, gain)) === "helps") ??
      null,
    no_gain_scenarios: sizes.find((size) => verdict({ ...tie, scenarios: size }) === "no-gain") ??
      null,
  };
}

/** The expected result where each scenario passes p (1 − gain) without, and `gain` more with. */
function typical(scenarios: number, trials: number, gain: number): EffectSummary {
  const noise = (2 * (1 - gain) ** 2 * TYPICAL_VARIANCE + gain * (1 - gain)) / trials;
  return { scenarios, trials, effect: gain, spread: noise, noise };
}
