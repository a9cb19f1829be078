// `run.json`: what a run is, so that it can be resumed and its baseline reused.
import { join } from "node:path";
import { sandboxMode } from "../../config/schema_eval.ts";
import { tryJson } from "../../platform/data.ts";
import { StoneError } from "../../platform/errors.ts";
import { count, text } from "../../platform/fields.ts";
import { listFolder, readText, writeAtomic } from "../../platform/files.ts";
import * as v from "../../platform/valibot.ts";
import { RUNS_FOLDER } from "../../results/results.ts";

const RECORD_FILE = "run.json";
const LOCK_WAIT_MS = 3000;

const settingsSchema = v.looseObject({
  scenarios: v.array(text),
  variants: v.array(text),
  trials: count,
  timeout: v.number(),
  jobs: count,
  retries: v.number(),
  budget: v.optional(v.number()),
  budget_trials: v.optional(count),
  budget_tokens: v.optional(count),
  shard: v.optional(text),
  /** The flag, if it was given. */
  sandbox: v.optional(sandboxMode),
  until_decided: v.optional(v.boolean()),
});

const recordSchema = v.looseObject({
  run: text,
  /** When the command started, in milliseconds. The runs of one command share it. */
  started: v.number(),
  component: text,
  harness: text,
  model: text,
  component_hash: v.optional(text),
  scenarios_hash: v.optional(text),
  /** A hash of how the harness is started: its version, its settings, the limits. */
  launch: text,
  /** `<scenario> <variant>` to a hash of its workspace, its prompt and its checks. */
  cells: v.record(v.string(), text),
  /** The form in which its workspaces were built. Absent in a run of release 2.0.0. */
  workspaces: v.optional(v.number()),
  settings: settingsSchema,
  /** Also on attempts that ended in an error, which no row holds. */
  spent_usd: v.number(),
  /** The most that an attempt has cost, or is expected to. */
  dearest_usd: v.optional(v.number()),
  /** The same in the other units of a budget. A trial that was reused or in error is not spent. */
  spent_trials: v.optional(v.number()),
  spent_tokens: v.optional(v.number()),
  dearest_tokens: v.optional(v.number()),
  finished: v.boolean(),
  /** Set in the run of an audit, whose design plans the trials in place of `settings`. */
  audit: v.optional(v.looseObject({
    quick: v.boolean(),
    /** The number of trials to which its budget cut it down. */
    affordable: v.optional(v.number()),
    /** A hash of the trials of its first phase. */
    plan: text,
    /** By the `run` of each shard that it has taken in, what that shard had spent. */
    shards: v.record(v.string(), v.record(v.string(), v.number())),
  })),
});

export type RunSettings = v.InferOutput<typeof settingsSchema>;
export type RunRecord = v.InferOutput<typeof recordSchema>;

export interface StoredRun {
  /** From the repo root. */
  folder: string;
  record: RunRecord;
}

export function cellName(scenario: string, variant: string): string {
  return `${scenario} ${variant}`;
}

/** The runs that this clone has, newest first. */
export function storedRuns(root: string): StoredRun[] {
  return listFolder(join(root, RUNS_FOLDER)).flatMap((name) => {
    const folder = `${RUNS_FOLDER}/${name}`;
    const record = readRecord(join(root, folder));
    return record ? [{ folder, record }] : [];
  }).sort((a, b) => b.record.started - a.record.started);
}

/** Undefined if the folder has no record that can be read. */
export function readRecord(folder: string): RunRecord | undefined {
  const parsed = v.safeParse(recordSchema, tryJson(readText(join(folder, RECORD_FILE)) ?? ""));
  return parsed.success ? parsed.output : undefined;
}

export function writeRecord(root: string, { folder, record }: StoredRun): void {
  writeAtomic(join(root, folder, RECORD_FILE), `${JSON.stringify(record, null, 2)}\n`);
}

/** Keeps a second command from playing the same trials. Closing the file, or a kill, frees it. */
export async function claimRun(root: string, folder: string): Promise<Deno.FsFile> {
  const file = Deno.openSync(join(root, folder, ".lock"), { write: true, create: true });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<boolean>((resolve) => timer = setTimeout(resolve, LOCK_WAIT_MS, false));
  const locked = await Promise.race([file.lock(true).then(() => true), late]);
  clearTimeout(timer);
  if (locked) return file;
  throw new StoneError(`Cannot resume "${folder}": it is still running`, {
    hint: "Wait for it, or stop it with Ctrl-C",
    exitCode: 2,
  });
}
