// Writes and reads what audits found: a JSON file each, beside a Markdown table for people.
import { applyChanges, fileChange } from "../core/file_change.ts";
import { workTreeFiles } from "../core/layout.ts";
import { sameData, tryJson, valueAt } from "../platform/data.ts";
import { fileError, type Problem, problemsOf } from "../platform/errors.ts";
import { parseJson } from "../platform/json_edit.ts";
import { withLock } from "../platform/lock.ts";
import { parseWith } from "../platform/schema.ts";
import { compareText } from "../platform/text.ts";
import * as v from "../platform/valibot.ts";
import { RUNS_FOLDER } from "../results/results.ts";
import type { AuditResult } from "./result.ts";
import { auditResultSchema } from "./result_schema.ts";
import { resultTable } from "./result_table.ts";

export const AUDIT_RESULTS = "evals/audit/results";
/** The name of a scripted result in its run's folder. */
const SCRIPTED_STEM = "audit";
const VERSION = 1;

export interface StoredAudit {
  /** Of the JSON file, from the repo root. Its table has the same name, with `.md`. */
  path: string;
  result: AuditResult;
}

/**
 * Writes the result and its table, and returns the result's path. A scripted one stays in its run's
 * folder, which is not committed. No other result is overwritten, and the same one adds no file.
 */
export function writeAudit(root: string, result: AuditResult): string {
  const json = `${JSON.stringify({ version: VERSION, ...result }, null, 2)}\n`;
  const files = workTreeFiles(root);
  const write = (stem: string): string => {
    applyChanges(root, [
      fileChange(`${stem}.json`, undefined, json),
      fileChange(`${stem}.md`, undefined, resultTable(result)),
    ]);
    return `${stem}.json`;
  };
  return withLock(root, () => {
    if (result.scripted) return write(`${result.folder}/${SCRIPTED_STEM}`);
    const stamp = result.date.slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
    const name = `${stamp}-${result.quick ? "quick-" : ""}${result.model}`
      .replace(/[^\w.-]+/g, "-").slice(0, 200);
    for (let copy = 1;; copy++) {
      const stem = `${AUDIT_RESULTS}/${name}${copy > 1 ? `_${copy}` : ""}`;
      const stored = files.read(`${stem}.json`);
      if (stored === undefined) return write(stem);
      if (sameData(tryJson(stored), JSON.parse(json))) return `${stem}.json`;
    }
  });
}

/** The repo's audits and this machine's scripted ones, oldest first. A damaged one is a warning. */
export function readAudits(root: string, warnings: Problem[] = []): StoredAudit[] {
  const files = workTreeFiles(root);
  const paths = [
    ...files.list(AUDIT_RESULTS).filter((name) => name.endsWith(".json"))
      .map((name) => `${AUDIT_RESULTS}/${name}`),
    ...files.list(RUNS_FOLDER).map((run) => `${RUNS_FOLDER}/${run}/${SCRIPTED_STEM}.json`),
  ];
  return paths.flatMap((path) => {
    try {
      const json = files.read(path);
      return json === undefined ? [] : [{ path, result: parseAudit(path, json) }];
    } catch (error) {
      const problems = problemsOf(error, path);
      warnings.push(...problems.map((problem): Problem => ({ ...problem, level: "warning" })));
      return [];
    }
  }).sort((a, b) => compareText(a.result.date, b.result.date) || compareText(a.path, b.path));
}

/** The newest audit, which may be a quick or a scripted one. */
export function latestAudit(root: string, warnings: Problem[] = []): StoredAudit | undefined {
  return readAudits(root, warnings).at(-1);
}

/** Throws a `StoneError` for a damaged file, and for one of a later version. */
export function parseAudit(path: string, json: string): AuditResult {
  const data = tryJson(json);
  const version = valueAt(data, "version");
  if (typeof version === "number" && version > VERSION) {
    throw fileError(path, undefined, "A later release wrote this audit", "Run `stone upgrade`");
  }
  // The parser that knows line numbers is slow, and only a message needs them.
  const parsed = v.safeParse(auditResultSchema, data);
  return parsed.success ? parsed.output : parseWith(auditResultSchema, parseJson(json, path));
}
