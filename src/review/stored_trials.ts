// What `stone eval report` makes of stored trials: reports, the HTML page and result files.
import { relative, resolve } from "node:path";
import { isUnfinished } from "../eval/run/unfinished.ts";
import { POOL_COMPONENT } from "../eval/scenarios/schema.ts";
import { type Problem, StoneError } from "../platform/errors.ts";
import { writeComparisons } from "../results/comparison_file.ts";
import { compareModels, type ModelsReport } from "../results/models.ts";
import {
  notesOnRuns,
  refuseOtherThanPage,
  saveResults,
  writeReportPage,
} from "../results/publish.ts";
import type { Report } from "../results/report.ts";
import { configuredMinGain } from "../results/results.ts";
import { readRuns, type Runs } from "../results/runs.ts";
import { readTrials } from "../results/trials.ts";
import { pooledReports } from "./reports.ts";

export interface ReportRequest {
  /** The `runs.jsonl` files. */
  files: readonly string[];
  /** Where to write the page. */
  html?: string;
  /** Writes the result files, which needs a repo. */
  save?: boolean;
  minGain?: number;
}

export interface Reported {
  reports: Report[];
  models: ModelsReport[];
  missing_shards: string[];
  result_files: string[];
  comparison_files: string[];
}

/** Writes nothing if it refuses. What is worth a warning is added to `warnings`. */
export async function reportTrials(
  root: string | undefined,
  { files, html, save, minGain = configuredMinGain(root) }: ReportRequest,
  warnings: Problem[],
): Promise<Reported> {
  if (html !== undefined) refuseOtherThanPage(html);
  // Only the page needs the rows. Without it, memory does not grow with their size.
  const withTrials = html === undefined ? undefined : readTrials(files);
  const runs = withTrials ?? readRuns(files);
  warnings.push(...runs.warnings);
  if (runs.measured.some(({ measurement }) => measurement.component === POOL_COMPONENT)) {
    const message = "These are the trials of an audit, which an eval's report does not judge";
    const hint = "Run `stone audit --run --resume`, which merges its shards and prints its result";
    if (save) throw new StoneError(message, { hint });
    warnings.push({ level: "warning", path: files[0], message, hint });
  }
  const stopped = files.map((file) => resolve(file, "..")).filter(isUnfinished);
  if (save) refusePartial(runs, stopped);
  const result_files = save ? saveResults(root!, runs, minGain) : [];
  const measurements = runs.measured.map(({ measurement }) => measurement);
  const comparison_files = save ? writeComparisons(root!, measurements, minGain) : [];
  const reports = (await pooledReports(root, runs.measured, minGain, warnings)).map((
    report,
    index,
  ) => (
    { ...report, notes: [...notesOnRuns(runs, index, stopped), ...report.notes] }
  ));
  if (withTrials) writeReportPage(html!, withTrials, reports);
  const models = compareModels(measurements, minGain);
  return { reports, models, missing_shards: runs.missingShards, result_files, comparison_files };
}

/** A result file settles reviews, so it is never made from a part of a run. */
function refusePartial({ missingShards: missing, emptyFiles }: Runs, stopped: string[]): void {
  if (stopped.length > 0) {
    const names = stopped.map((folder) => `"${relative(Deno.cwd(), folder) || "."}"`).join(", ");
    throw new StoneError(`Cannot save a run that is not finished: ${names}`, {
      hint: "Finish it with `stone eval --resume`, or name only the other runs",
    });
  }
  if (missing.length <= emptyFiles) return;
  throw new StoneError(`Cannot save a part of a run: no file holds shard ${missing.join(", ")}`, {
    hint: "Name the files of every shard, or leave out --save to see the figures so far",
  });
}
