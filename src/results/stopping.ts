import { compareVariants } from "./comparison.ts";
import type { Measurement } from "./measurement.ts";
import { againstCurrent } from "./wordings.ts";

/**
 * True if a run may stop, since every comparison has a verdict that settles it. Ask only after a
 * whole round: the interval allows for one look after each trial of every scenario. With wordings, it is
 * each of them against the current text that must be settled.
 */
export function isDecided(
  measurement: Pick<Measurement, "cells" | "wording_hashes">,
  minGain: number,
): boolean {
  const comparisons = measurement.wording_hashes
    ? againstCurrent(measurement, minGain)
    : compareVariants(measurement.cells, minGain);
  return comparisons.length > 0 &&
    comparisons.every(({ verdict, unsettled }) => verdict !== "inconclusive" && !unsettled);
}
