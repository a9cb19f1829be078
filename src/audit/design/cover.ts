// Finds text that says what other text says too. Alone, each of such a pair seems to help.
import { mean, sum } from "../../results/measurement.ts";
import type { Difference } from "./contrast.ts";
import type { TrialPair } from "./pairs.ts";

const COVER_Z = 3;
/** The part of a component's effect that may be left where its cover is on. */
const LEFT_OVER = 0.25;

/**
 * The one of `others` that does a component's work when it is absent. Then the component makes a
 * difference in the pairs whose second trial lacks both, and next to none in the rest. This only
 * proposes: the confirmation plays the file in which the one stands for both.
 *
 * @param pairs The screen's, turned to the component.
 */
export function coverOf(
  pairs: readonly TrialPair[],
  difference: Difference,
  others: readonly string[],
): string | undefined {
  const measured = pairs.filter((pair) => difference(pair) !== undefined);
  const values = measured.map((pair) => difference(pair)!);
  const lacked = measured.map((pair) => new Set(pair[1].off));
  const centre = mean(values);
  const squares = sum(values.map((value) => (value - centre) ** 2));
  if (!(squares > 0)) return undefined;
  let best = { id: undefined as string | undefined, z: COVER_Z };
  for (const id of others) {
    const alone: number[] = [];
    const covered: number[] = [];
    for (const [at, value] of values.entries()) (lacked[at].has(id) ? alone : covered).push(value);
    if (alone.length === 0 || covered.length === 0) continue;
    const error = Math.sqrt(
      squares / (values.length - 1) * (1 / alone.length + 1 / covered.length),
    );
    const z = (mean(alone) - mean(covered)) / error;
    if (z >= best.z && mean(covered) <= LEFT_OVER * mean(alone)) best = { id, z };
  }
  return best.id;
}
