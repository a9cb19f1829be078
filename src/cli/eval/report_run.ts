import { relative } from "node:path";
import { findRepoRoot, requireRepoRoot } from "../../git/root.ts";
import { StoneError, usageError } from "../../platform/errors.ts";
import { reportsOf, saveResults, writeReportPage } from "../../results/publish.ts";
import { reportText } from "../../results/report_text.ts";
import { configuredMinGain, RUNS_FOLDER } from "../../results/results.ts";
import { latestRowFile, readRuns, rowFiles, type Runs } from "../../results/runs.ts";
import { readTrials } from "../../results/trials.ts";
import { note, print, printJson } from "../../ui/terminal.ts";
import { noteProblems } from "../_problems.ts";

export interface ReportOptions {
  html?: string;
  save?: boolean;
  minGain?: number;
  json?: boolean;
}

export function reportCommand(paths: string[], options: ReportOptions): void {
  const root = options.save ? requireRepoRoot() : findRepoRoot();
  const files = paths.length > 0 ? rowFiles(paths) : [latest(root)];
  const minGain = options.minGain ?? configuredMinGain(root);
  // Only the page needs the rows. Without it, memory does not grow with their size.
  const withTrials = options.html === undefined ? undefined : readTrials(files);
  const runs = withTrials ?? readRuns(files);
  const reports = reportsOf(runs, minGain);
  noteProblems(runs.warnings);
  if (options.save) refusePartial(runs);
  if (withTrials) writeReportPage(options.html!, withTrials, minGain);
  const result_files = options.save ? saveResults(root!, runs, minGain) : [];
  if (options.json) {
    const html = options.html ?? null;
    return printJson({ reports, missing_shards: runs.missingShards, result_files, html });
  }
  const written = [
    ...result_files.map((path) => `Result: ${path}`),
    options.html && `Page: ${options.html}`,
    options.save && reports.some(({ scripted }) => !scripted) &&
    "Run `stone render`, and commit the results and the manifest.",
  ].filter(Boolean).join("\n");
  print([...reports.map(reportText), written].filter(Boolean).join("\n\n"));
}

/** A result file settles reviews, so it is never made from a part of a run. */
function refusePartial({ missingShards: missing, emptyFiles }: Runs): void {
  if (missing.length <= emptyFiles) return;
  throw new StoneError(`Cannot save a part of a run: no file holds shard ${missing.join(", ")}`, {
    hint: "Name the files of every shard, or leave out --save to see the figures so far",
  });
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
