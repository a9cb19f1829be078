export const MEASURES = [
  "cost_usd",
  "turns",
  "tool_calls",
  "tool_bytes",
  "input_tokens",
  "cache_read_tokens",
  "output_tokens",
  "seconds",
  // `seconds` is the agent's time. This also counts the copy, the set-up and the checks.
  "trial_seconds",
] as const;
export type Measure = typeof MEASURES[number];

/** What a harness does not report is absent, never 0. `input_tokens` leaves out cache reads. */
export type Usage = Partial<Record<Measure, number>> & {
  /** The harness's raw output, relative to the folder of `runs.jsonl`. */
  transcript?: string;
  workspace?: string;
  /** What the model judge cost. It is not the component's cost, so no comparison counts it. */
  judge_cost_usd?: number;
};

/** Tokens read, read from the cache, and written; undefined if the harness reported none. */
export function tokensUsed(usage: Usage): number | undefined {
  const { input_tokens, cache_read_tokens = 0, output_tokens } = usage;
  if (input_tokens === undefined && output_tokens === undefined) return undefined;
  return (input_tokens ?? 0) + cache_read_tokens + (output_tokens ?? 0);
}
