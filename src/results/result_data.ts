// The data of a result: every trial, in a JSON file beside the Markdown table.
import { ERROR_KINDS } from "../harness/launch/failure.ts";
import { MEASURES } from "../harness/usage.ts";
import { groupBy, tryJson, valueAt } from "../platform/data.ts";
import { fileError } from "../platform/errors.ts";
import { count, text } from "../platform/fields.ts";
import { parseJson } from "../platform/json_edit.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";
import { cellsFrom } from "./cells.ts";
import type { Measurement } from "./measurement.ts";
import { observationsSchema } from "./observations.ts";
import { addRecord, type TrialRecord } from "./trial_record.ts";

export const DATA_VERSION = 1;

const optionalText = v.optional(v.string());
const amount = v.pipe(
  v.number(),
  v.check((value) => value >= 0 && value <= Number.MAX_SAFE_INTEGER, "must be 0 or more"),
);

const dataSchema = v.object({
  component: text,
  harness: text,
  model: text,
  scripted: v.boolean(),
  date: optionalText,
  role: optionalText,
  harness_version: optionalText,
  sandbox: optionalText,
  model_profile_hash: optionalText,
  component_hash: optionalText,
  scenarios_hash: optionalText,
  scenario_count: v.optional(count),
  beside: v.optional(v.array(v.string())),
  uncalibrated: v.boolean(),
  no_contract: v.boolean(),
  retries: amount,
  played: v.array(v.object({
    run: v.string(),
    scenario: text,
    scenario_hash: optionalText,
    variant: text,
    trials: v.array(v.object({
      trial: count,
      outcome: v.boolean(),
      contract: v.boolean(),
      error_kind: v.optional(v.picklist(ERROR_KINDS)),
      sandbox_failure: v.optional(v.boolean()),
      reused: v.optional(v.boolean()),
      observed: v.optional(observationsSchema),
      usage: v.object(Object.fromEntries(MEASURES.map((name) => [name, v.optional(amount)]))),
    })),
  })),
});

/** Where the data of the result at `path` is. */
export function dataPath(path: string): string {
  return path.replace(/\.md$/i, ".json");
}

/** One line for each run, scenario and variant, so that the file is as long as its table. */
export function dataText({ cells: _, trials = [], ...facts }: Measurement): string {
  const groups = groupBy(trials, (one) => [one.run, one.scenario, one.variant].join("\0"));
  const played = [...groups.values()].map((own) => {
    const { run, scenario, scenario_hash, variant } = own[0];
    const trials = own.map((one) => {
      const { trial, outcome, contract, error_kind, sandbox_failure, reused, observed, usage } =
        one;
      return { trial, outcome, contract, error_kind, sandbox_failure, reused, observed, usage };
    });
    return `    ${JSON.stringify({ run, scenario, scenario_hash, variant, trials })}`;
  });
  const fields = Object.entries({ version: DATA_VERSION, ...facts })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`);
  return `{\n${fields.join("")}  "played": [\n${played.join(",\n")}\n  ]\n}\n`;
}

/** Throws a `StoneError` for a damaged file, and for one of a later version. */
export function parseData(path: string, json: string): Measurement {
  const quick = tryJson(json);
  const version = valueAt(quick, "version");
  if (typeof version === "number" && version > DATA_VERSION) {
    throw fileError(path, undefined, "A later release wrote this result", "Run `stone upgrade`");
  }
  // The parser that knows line numbers is slow, and only a message needs them.
  const parsed = v.safeParse(dataSchema, quick);
  const { played, ...facts } = parsed.success
    ? parsed.output
    : parseWith(dataSchema, parseJson(json, path));
  const held = new Map<string, TrialRecord>();
  for (const { trials, ...group } of played) {
    for (const trial of trials) addRecord(held, { ...group, ...trial });
  }
  return { ...facts, cells: cellsFrom(held.values()), trials: [...held.values()] };
}
