// A run's folder in .cornerstone/eval-runs/: runs.jsonl, and each trial's transcript and diff.
import { basename, join } from "node:path";
import { ignoredFolder } from "../../core/layout.ts";
import { brief } from "../../platform/excerpts.ts";
import { isFile, removeFile, writeAtomic } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { conversationText, eventsFileName } from "../../results/conversation.ts";
import { timestamp } from "../../results/provenance.ts";
import { readRows } from "../../results/read.ts";
import { RUNS_FOLDER } from "../../results/results.ts";
import { type Provenance, ROWS_FILE, type TrialRow } from "../../results/row.ts";
import type { Played } from "../trial/play.ts";

export type TrialId = Pick<TrialRow, "scenario" | "variant" | "trial">;

/** Makes a new folder, and returns its path from the root. */
export function newRunFolder(root: string, evalPath: string): string {
  const parent = ignoredFolder(root, basename(RUNS_FOLDER));
  const stem = `${timestamp().replace(/[-:]/g, "").replace("T", "-")}-${basename(evalPath)}`;
  for (let copy = 1;; copy++) {
    const name = copy === 1 ? stem : `${stem}-${copy}`;
    try {
      Deno.mkdirSync(join(parent, name));
      Deno.writeTextFileSync(join(parent, name, ROWS_FILE), "");
      return `${RUNS_FOLDER}/${name}`;
    } catch (error) {
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    }
  }
}

/** Writes a trial's files, and returns its row. */
export function saveTrial(
  folder: string,
  facts: Provenance,
  id: TrialId,
  played: Played,
  prompt: string,
): TrialRow {
  const stem = `${fileName(id.scenario)}-${fileName(id.variant)}-${id.trial}`;
  const save = (ending: string, text: string, always = false): string | undefined => {
    // An earlier attempt at the trial may have left one.
    if (text === "" && !always) return void removeFile(join(folder, stem + ending));
    writeAtomic(join(folder, stem + ending), text);
    return stem + ending;
  };
  const { usage, failure, workspace, judge_cost_usd } = played;
  save(".err", played.stderr);
  save(eventsFileName(".out"), conversationText(prompt, played.events));
  return {
    ...id,
    checks: played.checks.map((check) => ({ ...check, detail: brief(check.detail, 1000) })),
    firing: played.firing,
    usage: {
      ...usage,
      seconds: usage.seconds && Number(usage.seconds.toFixed(3)),
      transcript: save(".out", played.stdout, true),
      workspace,
      judge_cost_usd: judge_cost_usd || undefined,
    },
    error: failure?.message ?? "",
    error_kind: failure?.kind,
    cut_short: played.cut_short,
    sandbox_failure: failure?.sandbox,
    ...facts,
    date: timestamp(),
    report_file: save(".txt", played.report),
    diff_file: save(".diff", played.diff),
  };
}

/** One write a row, so that a kill loses no trial that had finished. */
export function appendRow(folder: string, row: TrialRow): void {
  Deno.writeTextFileSync(join(folder, ROWS_FILE), `${JSON.stringify(row)}\n`, { append: true });
}

/** The rows that a run has so far. */
export function rowsOf(folder: string): Iterable<TrialRow> {
  const path = join(folder, ROWS_FILE);
  return isFile(path) ? readRows(path) : [];
}

/** Cuts off a last row that a kill left without its end. */
export function dropTornRow(folder: string): void {
  const file = Deno.openSync(join(folder, ROWS_FILE), { read: true, write: true, create: true });
  const block = new Uint8Array(4096);
  let end = file.seekSync(0, Deno.SeekMode.End);
  for (let newline = -1; end > 0 && newline < 0;) {
    const start = file.seekSync(Math.max(0, end - block.length), Deno.SeekMode.Start);
    file.readSync(block);
    newline = block.subarray(0, end - start).lastIndexOf(10);
    end = start + newline + 1;
  }
  file.truncateSync(end);
  file.close();
}

/** Any id as part of a file name. Ids that differ keep different names. */
function fileName(id: string): string {
  const plain = id.replace(/[^\w.-]+|^\./g, "_").slice(0, 80);
  return plain === id ? id : `${plain}_${sha256(id).slice(0, 6)}`;
}
