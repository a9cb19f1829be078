// The interval of the effect. docs/statistics.md gives the reasons and the measured error rates.
import { type Cell, mean, sum } from "./measurement.ts";
import { tCritical } from "./student.ts";

const ALPHA = 0.05;

export type Interval = [low: number, high: number];
export type Verdict = "helps" | "harms" | "no-gain" | "inconclusive";

/** One scenario in a variant and in the baseline. Both have trials that count. */
export type Pair = readonly [variant: Counts, baseline: Counts];
type Counts = Pick<Cell, "trials" | "outcome">;

/** All that the interval depends on, so that a larger eval can be projected from a small one. */
export interface EffectSummary {
  scenarios: number;
  /** The mean number of trials of a scenario in one variant. */
  trials: number;
  effect: number;
  /** The variance of the scenarios' differences. */
  spread: number;
  /** The part of it that chance among a scenario's trials would give. */
  noise: number;
}

export function summariseEffect(pairs: readonly Pair[]): EffectSummary {
  const differences = pairs.map(([variant, baseline]) => rate(variant) - rate(baseline));
  return {
    scenarios: pairs.length,
    trials: mean(pairs.flat().map(({ trials }) => trials)),
    effect: mean(differences),
    spread: variance(differences),
    noise: mean(pairs.map(([variant, baseline]) => rateVariance(variant) + rateVariance(baseline))),
  };
}

/**
 * The paired t interval, widened where it would claim too much: it is never narrower than chance
 * among the trials allows, nor than what scenarios that were not drawn could change.
 */
export function effectInterval(evidence: EffectSummary, alpha: number = ALPHA): Interval {
  const { scenarios, trials, effect, spread, noise } = evidence;
  if (scenarios < 2) return [-1, 1];
  const trialFreedom = Math.max(1, Math.round(2 * scenarios * (trials - 1)));
  const half = Math.max(
    tCritical(scenarios - 1, alpha) * Math.sqrt(spread / scenarios),
    tCritical(Math.min(trialFreedom, 1000), alpha) * Math.sqrt(noise / scenarios),
  );
  // Up to two more scenarios go wholly the other way; more of them for a stricter alpha.
  const unseen = (1.5 + 0.5 / trials) * Math.log(alpha) / Math.log(ALPHA);
  const pulledTo = (end: number): number =>
    (scenarios * effect + unseen * end) / (scenarios + unseen);
  return [
    rounded(Math.max(-1, Math.min(effect - half, pulledTo(-1)))),
    rounded(Math.min(1, Math.max(effect + half, pulledTo(1)))),
  ];
}

export function verdictOf([low, high]: Interval, minGain: number): Verdict {
  if (low > 0) return "helps";
  if (high < 0) return "harms";
  return high < minGain ? "no-gain" : "inconclusive";
}

/** The plain paired t interval, for cost and time. Undefined for one scenario. */
export function pairedInterval(differences: readonly number[]): Interval | undefined {
  const count = differences.length;
  if (count < 2) return undefined;
  const half = tCritical(count - 1, ALPHA) * Math.sqrt(variance(differences) / count);
  return [rounded(mean(differences) - half), rounded(mean(differences) + half)];
}

/** The chance that `k` trials drawn from a scenario's all pass: C(c, k) / C(n, k). */
export function passK({ trials, outcome }: Counts, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, outcome - drawn) / (trials - drawn);
  return chance;
}

/** Drops the last bits of a sum, which depend on the order of the rows. */
export function rounded(value: number): number {
  return Number(value.toFixed(9)) + 0;
}

function rate({ trials, outcome }: Counts): number {
  return outcome / trials;
}

function rateVariance(counts: Counts): number {
  return counts.trials < 2 ? 0 : rate(counts) * (1 - rate(counts)) / (counts.trials - 1);
}

function variance(values: readonly number[]): number {
  if (values.length < 2) return 0;
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}
