import { compareVariants } from "./comparison.ts";
import type { Measurement } from "./measurement.ts";

/**
 * True if a run may stop, since every comparison has a verdict that settles it. Ask only after a
 * whole round: the interval allows for one look after each trial of every scenario.
 */
export function isDecided(
  { cells }: Pick<Measurement, "cells">,
  minGain: number,
): boolean {
  const comparisons = compareVariants(cells, minGain);
  return comparisons.length > 0 &&
    comparisons.every(({ verdict, unsettled }) => verdict !== "inconclusive" && !unsettled);
}
