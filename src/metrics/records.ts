// What git cannot know. Each record is a new file, so that no two branches ever conflict.
import { join } from "node:path";
import { RECORDS_FOLDER } from "../core/records.ts";
import { type Problem, problemsOf } from "../platform/errors.ts";
import { text } from "../platform/fields.ts";
import { readText, walkFiles, writeAtomic } from "../platform/files.ts";
import { parseJson } from "../platform/json_edit.ts";
import { resolveInside } from "../platform/paths.ts";
import { parseWith } from "../platform/schema.ts";
import { compareText, slugify } from "../platform/text.ts";
import * as v from "../platform/valibot.ts";

const amount = v.optional(v.pipe(v.number(), v.finite(), v.minValue(0, "must not be negative")));
const optionalText = v.optional(v.string());
const TIMESTAMP = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)$/;
const word = v.pipe(text, v.toLowerCase(), v.regex(/^[a-z-]+$/, "must be one word"));
const optionalId = v.optional(v.pipe(text, v.toLowerCase()));

const recordSchema = v.looseObject({
  item: text,
  /** `item`, `gate`, `time`, `loop`, `defect`, `cost` or `review`. Any other is passed over. */
  kind: word,
  at: v.pipe(
    v.string(),
    v.check(
      (value) => TIMESTAMP.test(value) && !Number.isNaN(Date.parse(value)),
      "must be a time such as 2026-10-17T09:30:00Z",
    ),
  ),
  /** Set where the item was taken from the branch, whose name a squash or rebase loses. */
  branch: optionalText,
  note: optionalText,
  profile: optionalId,
  mode: optionalId,
  drivers: v.optional(v.record(v.string(), v.string())),
  gate: v.optional(v.pipe(text, v.toUpperCase(), v.regex(/^G\d$/, "must be a gate such as G1"))),
  /** `passed`, `rejected` or `too-large`. */
  result: v.optional(word),
  /** At G2: whether the plan had a spec delta. */
  delta: v.optional(v.boolean()),
  /** At G1: the gate's check of the ticket wrote it, and no person. */
  by_check: v.optional(v.boolean()),
  /** With `by_check`: when the branch's first commit was written, which a squash loses. */
  first_commit_at: optionalText,
  minutes: amount,
  count: amount,
  usd: amount,
  tokens: amount,
  /** The hash of an imported output. One output counts once, however often it is imported. */
  output: optionalText,
  spec_findings: amount,
});

export type NewRecord = v.InferInput<typeof recordSchema>;
export type StoredRecord = v.InferOutput<typeof recordSchema> & { path: string; time: number };

/** Oldest first. A file that cannot be read goes into `problems`. */
export function readRecords(root: string, problems: Problem[]): StoredRecord[] {
  return readRecordsIn(join(root, RECORDS_FOLDER), RECORDS_FOLDER, problems);
}

/** The same for any folder. The path of each record starts with `label`. */
export function readRecordsIn(folder: string, label: string, problems: Problem[]): StoredRecord[] {
  return walkFiles(folder).filter((name) => name.endsWith(".json"))
    .flatMap((name) => {
      const path = `${label}/${name}`;
      try {
        const record = parseRecord(readText(join(folder, name), path) ?? "", path);
        return [{ ...record, path, time: Date.parse(record.at) }];
      } catch (error) {
        problems.push(...problemsOf(error, path));
        return [];
      }
    }).sort((a, b) => a.time - b.time || compareText(a.path, b.path));
}

/** Returns the path of the new file. */
export function writeRecord(root: string, record: NewRecord): string {
  const folder = slugify(record.item).slice(0, 60) || "item";
  const stamp = record.at.replace(/[-:]|\..*|Z/g, "").replace("T", "-");
  const name = `${stamp}-${record.kind}-${crypto.randomUUID().slice(0, 8)}.json`;
  const path = `${RECORDS_FOLDER}/${folder}/${name}`;
  writeAtomic(resolveInside(root, path), `${JSON.stringify(record, null, 2)}\n`);
  return path;
}

/** One spelling for the names of an item: `shop-1` for `SHOP-1`, and `#12` for `12`. */
export function itemKey(name: string): string {
  return name.normalize().toLowerCase().replace(/^(?=\d+$)/, "#");
}

/** True for the record of a gate that was passed. One with no result counts as passed. */
export function isPass({ kind, result = "passed" }: StoredRecord): boolean {
  return kind === "gate" && result === "passed";
}

/** The sum of a field over the records that have it; null if none has. */
export function total<T>(
  records: readonly T[],
  valueOf: (record: T) => number | undefined,
): number | null {
  const values = records.map(valueOf).filter((value) => value !== undefined);
  return values.length === 0 ? null : Number(values.reduce((a, b) => a + b).toFixed(8));
}

/** The reader that knows line numbers is slow, and is needed only for a file that has a fault. */
function parseRecord(text: string, path: string): v.InferOutput<typeof recordSchema> {
  try {
    return v.parse(recordSchema, JSON.parse(text));
  } catch {
    return parseWith(recordSchema, parseJson(text, path));
  }
}
