// The order of a run's trials.
import { sha256 } from "../../platform/hash.ts";
import type { TrialId } from "./folder.ts";
import type { RunRecord } from "./record.ts";

/**
 * One trial of each scenario in each variant. The variants of a scenario follow each other, and
 * take turns to go first, so that a slow hour of the API falls on all of them alike. A shard gets
 * all variants of its scenarios, for the same reason.
 */
export function roundOf({ component, settings }: RunRecord, trial: number): TrialId[] {
  const { scenarios, variants, shard = "1/1" } = settings;
  const [own, shards] = shard.split("/").map(Number);
  // So that the first shard does not get the remainder of every component.
  const offset = parseInt(sha256(component).slice(0, 4), 16) + (trial - 1) * scenarios.length;
  return scenarios.flatMap((scenario, index) => {
    if ((offset + index) % shards !== own - 1) return [];
    const turn = index + trial - 1;
    return variants.map((_, at) => ({
      scenario,
      variant: variants[(turn + at) % variants.length],
      trial,
    }));
  });
}

export function* allTrials(record: RunRecord): Generator<TrialId> {
  for (let trial = 1; trial <= record.settings.trials; trial++) yield* roundOf(record, trial);
}

export function slotOf({ scenario, variant, trial }: TrialId): string {
  return `${trial} ${variant} ${scenario}`;
}
