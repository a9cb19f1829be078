import { hasTooManyErrors, pairsOf } from "./comparison.ts";
import {
  effectInterval,
  type EffectSummary,
  summariseEffect,
  type Verdict,
  verdictOf,
} from "./interval.ts";
import { type Measurement, variantsOf } from "./measurement.ts";
import { baselineOf } from "./row.ts";

/** All looks before the last share this two-sided chance of a wrong verdict. */
const EARLY_ALPHA = 0.04;

export interface StoppingPlan {
  /** The planned trials of each scenario. One round is one trial of each, in every variant. */
  rounds: number;
  minGain: number;
}

/** True if the run may stop. Ask only after a whole round. */
export function isDecided({ cells }: Measurement, plan: StoppingPlan): boolean {
  const variants = variantsOf(cells);
  const baseline = baselineOf(variants);
  if (baseline === undefined || variants.length < 2) return false;
  if (variants.some((variant) => hasTooManyErrors(cells, variant))) return false;
  return variants.slice(0, -1).every((variant) =>
    earlyVerdict(summariseEffect(pairsOf(cells, variant, baseline)), plan) !== "inconclusive"
  );
}

/** The verdict at a look before the last: the usual one, if a stricter interval gives it too. */
export function earlyVerdict(evidence: EffectSummary, { rounds, minGain }: StoppingPlan): Verdict {
  const strict = effectInterval(evidence, EARLY_ALPHA / Math.max(1, rounds - 1));
  const verdict = verdictOf(strict, minGain);
  return verdict === verdictOf(effectInterval(evidence), minGain) ? verdict : "inconclusive";
}
