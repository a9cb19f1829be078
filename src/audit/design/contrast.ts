// What pairs of trials show about one outcome.
import {
  effectInterval,
  type Interval,
  pairedInterval,
  rounded,
  summariseEffect,
} from "../../results/interval.ts";
import { mean } from "../../results/measurement.ts";
import type { Contrast, Share } from "../result.ts";
import type { AuditTrial } from "../trial.ts";
import type { TrialPair } from "./pairs.ts";

/** Whether a trial went well, or undefined where it cannot say. */
export type Outcome = (trial: AuditTrial) => boolean | undefined;

/** Compares the sides within each scenario that has an outcome on both. Undefined if none has. */
export function contrastOf(pairs: readonly TrialPair[], outcome: Outcome): Contrast | undefined {
  const cells = new Map<string, [Share, Share]>();
  for (const pair of pairs) {
    for (let side = 0; side < 2; side++) {
      const good = outcome(pair[side]);
      if (good === undefined) continue;
      const { scenario } = pair[side];
      if (!cells.has(scenario)) cells.set(scenario, [noShare(), noShare()]);
      add(cells.get(scenario)![side], { trials: 1, good: Number(good) });
    }
  }
  const both = [...cells.values()].filter(([on, off]) => on.trials > 0 && off.trials > 0);
  if (both.length === 0) return undefined;
  const counts = ({ trials, good }: Share) => ({ trials, outcome: good });
  const summary = summariseEffect(both.map(([on, off]) => [counts(on), counts(off)]));
  return {
    with: both.reduce((total, [on]) => add(total, on), noShare()),
    without: both.reduce((total, [, off]) => add(total, off), noShare()),
    scenarios: both.length,
    interval: effectInterval(summary, "one"),
  };
}

function noShare(): Share {
  return { trials: 0, good: 0 };
}

function add(total: Share, more: Share): Share {
  total.trials += more.trials;
  total.good += more.good;
  return total;
}

export function rateOf({ good, trials }: Share): number {
  return good / trials;
}

/**
 * Whether a contrast rules out a loss of `margin`. Few scenarios cannot, even by a perfect tie. With
 * `slack`, it is enough to end within that much of where such a tie would.
 */
export function rulesOut(contrast: Contrast, margin: number, slack?: number): boolean {
  const { scenarios, interval: [, high] } = contrast;
  if (high < margin || slack === undefined) return high < margin;
  const trials = (contrast.with.trials + contrast.without.trials) / (2 * scenarios);
  const tie = effectInterval({ scenarios, trials, effect: 0, spread: 0, noise: 0 }, "one");
  return high < tie[1] + slack && rateOf(contrast.with) - rateOf(contrast.without) < margin;
}

/** A pair's first trial minus its second, or undefined where either has no value. */
export type Difference = (pair: TrialPair) => number | undefined;

export function differenceIn(
  measure: (trial: AuditTrial) => number | boolean | undefined,
): Difference {
  return (pair) => {
    const on = measure(pair[0]);
    const off = on === undefined ? undefined : measure(pair[1]);
    return off === undefined ? undefined : Number(on) - Number(off);
  };
}

/**
 * The pairs' summed difference in standard errors, or 0 if none differ. Where the sides are alike,
 * each difference is as likely to have either sign, so this needs no model of the trials.
 */
export function signZ(pairs: readonly TrialPair[], difference: Difference): number {
  let total = 0;
  let squares = 0;
  for (const pair of pairs) {
    const value = difference(pair) ?? 0;
    total += value;
    squares += value * value;
  }
  return squares === 0 ? 0 : rounded(total / Math.sqrt(squares));
}

/** The log of what a trial used, in tokens, or in dollars where the harness reports only those. */
export function logUseIn(pairs: readonly TrialPair[]): (trial: AuditTrial) => number | undefined {
  const field = pairs.some(([on, off]) => on.tokens && off.tokens) ? "tokens" : "cost_usd";
  return (trial) => trial[field] ? Math.log(trial[field]) : undefined;
}

/** The interval of the first side's use as a multiple of the second's, paired by scenario. */
export function useRatio(pairs: readonly TrialPair[]): Interval | undefined {
  const difference = differenceIn(logUseIn(pairs));
  const byScenario = new Map<string, number[]>();
  for (const pair of pairs) {
    const value = difference(pair);
    if (value === undefined) continue;
    byScenario.set(pair[0].scenario, [...byScenario.get(pair[0].scenario) ?? [], value]);
  }
  const logs = pairedInterval([...byScenario.values()].map(mean));
  return logs && [rounded(Math.exp(logs[0])), rounded(Math.exp(logs[1]))];
}
