import type { RepoFiles } from "../core/layout.ts";
import type { ResultFile } from "../manifest/result_files.ts";
import { tableCells } from "../markdown/table.ts";
import { parseDate } from "../platform/clock.ts";
import { fileError } from "../platform/errors.ts";
import type { Cell, Measurement } from "./measurement.ts";
import { UNKNOWN } from "./read.ts";
import { dataPath, parseData } from "./result_data.ts";
import { type Fact, FACT_TITLES, FACTS_HEADING, USAGE_COLUMNS } from "./result_layout.ts";
import { SCRIPTED } from "./row.ts";

const HINT = "Restore the file from git, or delete it";

export interface StoredResult {
  /** From the repo root. */
  path: string;
  measurement: Measurement;
  /** The run's folder, which exists only on the machine that ran it. */
  folder?: string;
}

/** Reads a result from its data if it has any, else from its table. The verdict is never read. */
export function readResult(file: ResultFile, files: Pick<RepoFiles, "read">): StoredResult {
  if (factIn(file.text, "data") === undefined) return parseResult(file);
  const path = dataPath(file.path);
  const json = files.read(path);
  if (json === undefined) {
    throw fileError(
      file.path,
      undefined,
      `The result is left out, since its data "${path}" is missing`,
      "Commit that file on the machine that ran the eval, or delete this one",
    );
  }
  return {
    path: file.path,
    measurement: parseData(path, json),
    folder: factIn(file.text, "folder"),
  };
}

/** Reads the table of any layout: the two of the Python Cornerstone, and stone's. */
export function parseResult({ path, component, model, text }: ResultFile): StoredResult {
  const fact = (key: Fact): string | undefined => factIn(text, key);
  const harness = /^Harness: `([^`\n]+)`/m.exec(text)?.[1] ?? UNKNOWN;
  const day = parseDate(/^Model: `[^`\n]+`\.? Date: (.*?)\.?[ \t]*$/m.exec(text)?.[1] ?? "");
  const finished = fact("date");
  const measurement: Measurement = {
    component,
    harness,
    model,
    scripted: harness === SCRIPTED,
    date: day && finished?.startsWith(day) ? finished : day,
    role: fact("role"),
    harness_version: fact("harness_version"),
    component_hash: fact("component_hash"),
    scenarios_hash: fact("scenarios_hash"),
    model_profile_hash: fact("model_profile_hash"),
    scenario_count: Number(fact("scenario_count")) || undefined,
    retries: Number(fact("retries")) || 0,
    uncalibrated: fact("judge") === "uncalibrated",
    no_contract: fact("contract") === "none",
    cells: parseCells(path, text),
  };
  return { path, measurement, folder: fact("folder") };
}

function factIn(text: string, key: Fact): string | undefined {
  return new RegExp(`^[-*] ${FACT_TITLES[key]}: \`([^\`\n]+)\``, "m").exec(text)?.[1];
}

function parseCells(path: string, text: string): Cell[] {
  const rows = text.split("\n").map(tableCells);
  const start = rows.findIndex((row) => row?.[0]?.toLowerCase() === "scenario");
  if (start < 0) {
    throw fileError(path, undefined, 'The result has no table with a "Scenario" column', HINT);
  }
  const titles = rows[start]!.map((title) => title.toLowerCase().replace(/\s+/g, " "));
  const ratesHoldErrors = !text.includes(`\n${FACTS_HEADING}`);
  const cells: Cell[] = [];
  for (let index = start + 2; rows[index]; index++) {
    const cell = parseCell((title) => rows[index]![titles.indexOf(title)], ratesHoldErrors);
    if (typeof cell !== "string") cells.push(cell);
    else throw fileError(path, index + 1, cell, HINT);
  }
  return cells;
}

/** A cell, or what is wrong with its row. */
function parseCell(
  column: (title: string) => string | undefined,
  ratesHoldErrors: boolean,
): Cell | string {
  const number = (title: string): number => {
    const text = column(title) ?? "";
    return /^\d{1,15}(?:\.\d+)?$/.test(text) ? Number(text) : NaN;
  };
  const scenario = column("scenario");
  const variant = column("variant");
  const all = number("trials");
  const errors = number("errors") || 0;
  const trials = all - errors;
  if (!scenario || !variant) return "The row names no scenario or no variant";
  if (![trials, errors].every((count) => Number.isInteger(count) && count >= 0)) {
    return '"Trials" must be a whole number, and no less than "Errors"';
  }
  if (trials > 0 && !(number("outcome") <= 1)) return '"Outcome" must be a rate from 0 to 1';
  // Older files count an error as a failure and do not say its cause, so it is taken out again.
  const passes = (title: string): number =>
    Math.min(trials, Math.round(number(title) * (ratesHoldErrors ? all : trials)) || 0);
  const outcome = passes("outcome");
  const contract = passes("contract");
  const usage: Cell["usage"] = {};
  for (const [title, measure] of USAGE_COLUMNS) {
    const mean = number(title.toLowerCase());
    if (trials === 0 || Number.isNaN(mean)) continue;
    usage[measure] = { count: trials, total: mean * trials, squares: mean * mean * trials };
  }
  const flawless = outcome === trials && contract === trials;
  return { scenario, variant, trials, errors, outcome, contract, flawless, usage };
}
