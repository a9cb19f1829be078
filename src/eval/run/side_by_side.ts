import { join } from "node:path";
import { writeComparisons } from "../../results/comparison_file.ts";
import { compareModels, type ModelsReport } from "../../results/models.ts";
import { ROWS_FILE } from "../../results/row.ts";
import { readRuns } from "../../results/runs.ts";
import type { RunOutcome } from "./request.ts";

export interface SideBySide {
  models: ModelsReport[];
  comparison_files: string[];
}

/** Compares the models of the runs that have a result, and records that and their wordings. */
export function compareOutcomes(root: string, outcomes: readonly RunOutcome[]): SideBySide {
  const whole = outcomes.filter(({ result_file, report }) => result_file && !report!.scripted);
  const compared = whole.filter((one) =>
    one.report!.wordings ||
    whole.some((other) => other !== one && other.component === one.component)
  );
  if (compared.length === 0) return { models: [], comparison_files: [] };
  const measurements = compared.map(({ folder }) =>
    readRuns([join(root, folder, ROWS_FILE)]).measured[0].measurement
  );
  const { min_gain } = compared[0].report!;
  return {
    models: compareModels(measurements, min_gain),
    comparison_files: writeComparisons(root, measurements, min_gain),
  };
}
