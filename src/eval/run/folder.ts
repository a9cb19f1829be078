// A run's folder in .cornerstone/eval-runs/: runs.jsonl, and each trial's transcript and diff.
import { basename, join } from "node:path";
import { ignoredFolder } from "../../config/layout.ts";
import { writeAtomic } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { timestamp } from "../../results/provenance.ts";
import { RUNS_FOLDER } from "../../results/results.ts";
import type { Provenance, Row } from "../../results/row.ts";
import { brief } from "../_text.ts";
import type { Played } from "./trial.ts";

export const ROWS_FILE = "runs.jsonl";

export type TrialId = Pick<Row, "scenario" | "variant" | "trial">;

/** Makes a new folder, and returns its path from the root. */
export function newRunFolder(root: string, evalPath: string): string {
  const parent = ignoredFolder(root, basename(RUNS_FOLDER));
  const stem = `${timestamp().replace(/[-:]/g, "").replace("T", "-")}-${basename(evalPath)}`;
  for (let copy = 1;; copy++) {
    const name = copy === 1 ? stem : `${stem}-${copy}`;
    try {
      Deno.mkdirSync(join(parent, name));
      return `${RUNS_FOLDER}/${name}`;
    } catch (error) {
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    }
  }
}

/** Writes a trial's files, and returns its row. */
export function saveTrial(folder: string, facts: Provenance, id: TrialId, played: Played): Row {
  const stem = `${fileName(id.scenario)}-${fileName(id.variant)}-${id.trial}`;
  const save = (ending: string, text: string, always = false): string | undefined => {
    if (text === "" && !always) return undefined;
    writeAtomic(join(folder, stem + ending), text);
    return stem + ending;
  };
  const { usage, failure, workspace } = played;
  save(".err", played.stderr);
  return {
    ...id,
    checks: played.checks.map((check) => ({ ...check, detail: brief(check.detail, 1000) })),
    usage: {
      ...usage,
      seconds: Number(usage.seconds?.toFixed(3)),
      transcript: save(".out", played.stdout, true),
      workspace,
    },
    error: failure?.message ?? "",
    error_kind: failure?.kind,
    ...facts,
    date: timestamp(),
    report_file: save(".txt", played.report),
    diff_file: save(".diff", played.diff),
  };
}

/** One write a row, so that a kill loses no trial that had finished. */
export function appendRow(folder: string, row: Row): void {
  Deno.writeTextFileSync(join(folder, ROWS_FILE), `${JSON.stringify(row)}\n`, { append: true });
}

/** Any id as part of a file name. Ids that differ keep different names. */
function fileName(id: string): string {
  const plain = id.replace(/[^\w.-]+|^\./g, "_").slice(0, 80);
  return plain === id ? id : `${plain}_${sha256(id).slice(0, 6)}`;
}
