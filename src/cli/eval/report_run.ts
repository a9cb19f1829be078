import { relative } from "node:path";
import { findRepoRoot, requireRepoRoot } from "../../git/root.ts";
import { type Problem, usageError } from "../../platform/errors.ts";
import { modelTables } from "../../results/comparison_tables.ts";
import { reportText, tablesText } from "../../results/report_text.ts";
import { RUNS_FOLDER } from "../../results/results.ts";
import { latestRowFile, rowFiles } from "../../results/runs.ts";
import { type ReportRequest, reportTrials } from "../../review/stored_trials.ts";
import { note, print, printJson } from "../../ui/terminal.ts";
import { noteProblems } from "../_problems.ts";

export interface ReportOptions extends Omit<ReportRequest, "files"> {
  json?: boolean;
}

export async function reportCommand(paths: string[], options: ReportOptions): Promise<void> {
  const root = options.save ? requireRepoRoot() : findRepoRoot();
  const files = paths.length > 0 ? rowFiles(paths) : [latest(root)];
  const warnings: Problem[] = [];
  const reported = await reportTrials(root, { ...options, files }, warnings)
    .finally(() => noteProblems(warnings));
  if (options.json) return printJson({ ...reported, html: options.html ?? null });
  const { reports, models, result_files, comparison_files } = reported;
  const written = [
    ...result_files.map((path) => `Result: ${path}`),
    ...comparison_files.map((path) => `Comparison: ${path}`),
    options.html && `Page: ${options.html}`,
    options.save && reports.some(({ scripted }) => !scripted) &&
    "Run `stone render`, and commit the results with their data and the manifest.",
  ].filter(Boolean).join("\n");
  const compared = models.map(modelTables).map(tablesText);
  print([...reports.map(reportText), ...compared, written].filter(Boolean).join("\n\n"));
}

function latest(root: string | undefined): string {
  const file = root && latestRowFile(root);
  if (!file) {
    throw usageError(
      `Cannot find a run in ${RUNS_FOLDER}/`,
      "Name a runs.jsonl file, or run `stone eval <id>` first",
    );
  }
  const path = relative(Deno.cwd(), file);
  note(`Reading ${path}`);
  return path;
}
