// The names in a result file, which its writer and its reader share.
import type { Measure } from "../harness/usage.ts";

/** The file in a run's folder that holds a scripted result. */
export const SCRIPTED_RESULT = "result.md";

export const USAGE_COLUMNS: readonly [title: string, measure: Measure, decimals: number][] = [
  ["Cost", "cost_usd", 4],
  ["Turns", "turns", 1],
  ["Tool calls", "tool_calls", 1],
  ["Tool bytes", "tool_bytes", 0],
  ["Tokens in", "input_tokens", 0],
  ["Cache read", "cache_read_tokens", 0],
  ["Tokens out", "output_tokens", 0],
  ["Seconds", "seconds", 1],
];

/** The list below this heading marks a file whose rates leave harness errors out. */
export const FACTS_HEADING = "## Measured with";

export const FACT_TITLES = {
  date: "Finished",
  role: "Role",
  harness_version: "Harness version",
  sandbox: "Sandbox",
  component_hash: "Component hash",
  scenarios_hash: "Scenarios hash",
  model_profile_hash: "Model profile hash",
  scenario_count: "Scenarios in the eval",
  retries: "Retries",
  contract: "Contract checks",
  judge: "Model judge",
  folder: "Transcripts",
  /** Says that the trials are in the JSON file of the same name. */
  data: "Data version",
} as const;

export type Fact = keyof typeof FACT_TITLES;
