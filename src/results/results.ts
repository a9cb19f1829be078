import { readConfig } from "../config/config.ts";
import { evalSchema } from "../config/schema_eval.ts";
import { HOME, type RepoFiles, RESULTS_FOLDER, workTreeFiles } from "../core/layout.ts";
import { readResultFiles } from "../manifest/result_files.ts";
import { type Problem, problemsOf } from "../platform/errors.ts";
import { compareText } from "../platform/text.ts";
import * as v from "../platform/valibot.ts";
import { variantsOf } from "./measurement.ts";
import { SCRIPTED_RESULT } from "./result_layout.ts";
import { readResult, type StoredResult } from "./result_reader.ts";
import { baselineOf } from "./row.ts";

export const RUNS_FOLDER = `${HOME}/eval-runs`;

/** The repo's results, the scripted ones of this machine too, oldest first. */
export function readResults(root: string, warnings: Problem[] = []): StoredResult[] {
  const files = workTreeFiles(root);
  return [...readResultFiles(files), ...scriptedFiles(files)].flatMap((file) => {
    try {
      return [readResult(file, files)];
    } catch (error) {
      const problems = problemsOf(error, file.path);
      warnings.push(...problems.map((problem): Problem => ({ ...problem, level: "warning" })));
      return [];
    }
  }).sort((a, b) =>
    compareText(a.measurement.date ?? "", b.measurement.date ?? "") || compareText(a.path, b.path)
  );
}

/** True if a result holds a baseline and something to compare with it. */
export function isComparison({ measurement }: StoredResult): boolean {
  const variants = variantsOf(measurement.cells);
  return variants.length > 1 && baselineOf(variants) !== undefined;
}

/** `eval.min_gain` of the repo, or its default outside one. */
export function configuredMinGain(root: string | undefined): number {
  const config = root === undefined ? undefined : readConfig(workTreeFiles(root))?.config;
  return (config?.eval ?? v.parse(evalSchema, {})).min_gain;
}

/** Reads the result in each run's folder by the same rules as those of the results folder. */
function scriptedFiles(files: RepoFiles): ReturnType<typeof readResultFiles> {
  const moved = (path: string): string => path.replace(RESULTS_FOLDER, RUNS_FOLDER);
  return readResultFiles({
    list: () => files.list(RUNS_FOLDER).map((run) => `${run}/${SCRIPTED_RESULT}`),
    read: (path) => files.read(moved(path)),
  }).map((file) => ({ ...file, path: moved(file.path) }));
}
