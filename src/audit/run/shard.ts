// Which trials of a phase a shard plays.
import type { PlannedTrial } from "../trial.ts";

/** The `n` of `i/n`, and 1 for a run that is no shard. */
export function shardCount(shard: string = "1/1"): number {
  return Number(shard.split("/")[1]);
}

/** Every nth pair of a phase, whose two trials are adjacent in `planned` and stay together. */
export function partOf(planned: readonly PlannedTrial[], shard: string = "1/1"): PlannedTrial[] {
  const [own, shards] = shard.split("/").map(Number);
  return planned.filter((_, index) => Math.floor(index / 2) % shards === own - 1);
}
