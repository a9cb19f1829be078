import { basename, dirname, resolve } from "node:path";
import { KIND_NAMES } from "../core/kinds.ts";
import { ERROR_KINDS, type ErrorKind } from "../harness/launch/failure.ts";
import { type Measure, MEASURES } from "../harness/usage.ts";
import { isRecord, tryJson } from "../platform/data.ts";
import { fileError, type Problem } from "../platform/errors.ts";
import { count, text } from "../platform/fields.ts";
import { sha256 } from "../platform/hash.ts";
import { streamLines } from "../platform/lines.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";
import { plainSource } from "../platform/yaml.ts";
import { SCRIPTED, type TrialRow } from "./row.ts";

/** Stands for a component, harness or model that an older file does not name. */
export const UNKNOWN = "unknown";

const optionalText = v.optional(v.string());
const amount = v.optional(v.pipe(
  v.number(),
  v.check(
    (value) => value >= 0 && value <= Number.MAX_SAFE_INTEGER,
    "must be 0 or more, and finite",
  ),
));
const amounts = Object.fromEntries(MEASURES.map((name) => [name, amount]));

const rowSchema = v.looseObject({
  scenario: text,
  variant: text,
  trial: count,
  checks: v.array(v.pipe(
    v.looseObject({
      check: v.optional(v.string(), ""),
      label: v.optional(v.string(), ""),
      kind: v.optional(v.picklist(["outcome", "contract"]), "outcome"),
      pass: v.optional(v.boolean()),
      form: optionalText,
      occasions: amount,
      followed: amount,
      detail: v.optional(
        v.pipe(
          v.unknown(),
          v.transform((x) => typeof x === "string" ? x : JSON.stringify(x ?? "")),
        ),
        "",
      ),
      uncalibrated: v.optional(v.boolean()),
    }),
    v.check(({ pass, form }) => pass !== undefined || form !== undefined, 'has no "pass"'),
  )),
  firing: v.optional(v.object({ should: v.boolean(), fired: v.boolean() })),
  usage: v.optional(
    v.looseObject({
      ...amounts as Record<Measure, typeof amount>,
      transcript: optionalText,
      workspace: optionalText,
      judge_cost_usd: amount,
    }),
    {},
  ),
  error: v.optional(v.string(), ""),
  error_kind: optionalText,
  retries: amount,
  component: optionalText,
  harness: optionalText,
  model: optionalText,
  scripted: v.optional(v.boolean()),
  role: optionalText,
  harness_version: optionalText,
  sandbox: optionalText,
  model_profile_hash: optionalText,
  component_hash: optionalText,
  wording_hashes: v.optional(v.record(v.string(), v.string())),
  scenarios_hash: optionalText,
  scenario_count: v.optional(count),
  scenario_hash: optionalText,
  beside: v.optional(v.array(v.string())),
  cut_short: v.optional(v.boolean()),
  sandbox_failure: v.optional(v.boolean()),
  run: optionalText,
  date: optionalText,
  reused: v.optional(v.boolean()),
  shard: optionalText,
  report_file: optionalText,
  diff_file: optionalText,
});

/** The rows of a `runs.jsonl`, one at a time. A row that a kill cut short goes to `warn`. */
export function* readRows(path: string, warn?: (problem: Problem) => void): Generator<TrialRow> {
  const component = componentOfFolder(path);
  for (const [raw, line] of streamLines(path)) {
    const json = raw.trim();
    if (json === "") continue;
    const data = tryJson(json);
    if (isRecord(data)) {
      const fields = parseWith(rowSchema, { ...plainSource(data, path), lineOf: () => line });
      yield completeRow(fields, component, json);
    } else if (json.startsWith("{") && (json !== "{" || line > 1)) {
      warn?.({
        level: "warning",
        path,
        line,
        message: "The row is cut short or damaged, so its trial is left out",
        hint: "Run `stone eval --resume` to play the missing trials",
      });
    } else {
      throw fileError(path, line, "Expected one JSON object a line", "Name a runs.jsonl file");
    }
  }
}

function completeRow(
  row: v.InferOutput<typeof rowSchema>,
  component: string,
  json: string,
): TrialRow {
  return {
    ...row,
    checks: row.checks.map((check) => ({ ...check, pass: check.pass ?? null })),
    component: row.component || component,
    harness: row.harness || UNKNOWN,
    model: row.model || UNKNOWN,
    scripted: row.scripted === true || row.harness === SCRIPTED,
    // An older row names no run, so only an exact copy of it is the same trial.
    run: row.run || sha256(json).slice(0, 16),
    error_kind: ERROR_KINDS.find((kind) => kind === row.error_kind) ?? errorKindOf(row.error),
  };
}

/** An older row has only the message. One whose cause is unknown is no evidence either way. */
function errorKindOf(message: string): ErrorKind | undefined {
  if (message === "") return undefined;
  if (/\b(?:api|request|connection|gateway|rate.?limit)/i.test(message)) return "harness";
  if (/time.?out|timed.out/i.test(message)) return "timeout";
  return /budget|max.?turns/i.test(message) ? "budget" : "harness";
}

/** The earliest rows name no component, but their folder is `<stamp>-<eval folder>`. */
function componentOfFolder(path: string): string {
  const name = /^\d{8}-\d{6}-(.+)$/.exec(basename(dirname(resolve(path))))?.[1];
  if (name === undefined) return UNKNOWN;
  const kind = KIND_NAMES.find((candidate) => name.startsWith(`${candidate}-`));
  return kind ? `${kind}.${name.slice(kind.length + 1)}` : name;
}
