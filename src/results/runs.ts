// Reads the stored trials of one run or of many, such as the shards of one eval.
import { basename, dirname, join } from "node:path";
import { type Problem, StoneError } from "../platform/errors.ts";
import { isFile, isFolder, listFolder, walkFiles } from "../platform/files.ts";
import type { Measurement } from "./measurement.ts";
import { readRows } from "./read.ts";
import { RUNS_FOLDER } from "./results.ts";
import { ROWS_FILE, type TrialRow } from "./row.ts";
import { measurementKey, Tally } from "./tally.ts";

export interface Runs {
  /** Each with the folders that its trials came from. */
  measured: { measurement: Measurement; folders: string[] }[];
  /** As `i/n`: the shards that no file holds, where some other shard is there. */
  missingShards: string[];
  /** The files with no trial. With more shards than work, a shard leaves such a file. */
  emptyFiles: number;
  warnings: Problem[];
}

/** The files that `paths` name. A folder stands for every `runs.jsonl` below it. */
export function rowFiles(paths: readonly string[]): string[] {
  return [
    ...new Set(paths.flatMap((path) => {
      if (!isFolder(path)) return [path];
      const found = walkFiles(path, (name) => name === ".git" || name === "node_modules")
        .filter((name) => basename(name) === ROWS_FILE);
      if (found.length > 0) return found.map((name) => join(path, name));
      throw new StoneError(`Cannot find a ${ROWS_FILE} in "${path}"`, {
        hint: `Name a folder of ${RUNS_FOLDER}/`,
      });
    })),
  ];
}

/** The rows of the newest run in this work tree. */
export function latestRowFile(root: string): string | undefined {
  const runs = join(root, RUNS_FOLDER);
  return listFolder(runs).map((name) => join(runs, name, ROWS_FILE)).findLast(isFile);
}

/** Adds up the files, a row at a time. `each` sees every row that is not a repeat. */
export function readRuns(
  files: readonly string[],
  each?: (row: TrialRow, folder: string) => void,
): Runs {
  const tally = new Tally();
  const folders = new Map<string, Set<string>>();
  const shards = new Set<string>();
  const warnings: Problem[] = [];
  let emptyFiles = 0;
  for (const file of files) {
    let isEmpty = true;
    for (const row of readRows(file, (problem) => warnings.push(problem))) {
      isEmpty = false;
      if (row.shard && !row.reused) shards.add(row.shard);
      if (!tally.add(row)) continue;
      const key = measurementKey(row);
      folders.set(key, (folders.get(key) ?? new Set<string>()).add(dirname(file)));
      each?.(row, dirname(file));
    }
    if (isEmpty) {
      emptyFiles++;
      warnings.push({ level: "warning", path: file, message: "The file holds no trial" });
    }
  }
  const measured = tally.measurements()
    .map((measurement) => ({
      measurement,
      folders: [...folders.get(measurementKey(measurement))!],
    }));
  if (measured.length > 0) {
    return { measured, missingShards: missingShards(shards), emptyFiles, warnings };
  }
  throw new StoneError("Cannot report: there is no trial to read", {
    problems: warnings,
    hint: `Name the ${ROWS_FILE} of a run that finished a trial`,
  });
}

function missingShards(seen: ReadonlySet<string>): string[] {
  const totals = new Set(
    [...seen].map((shard) => Number(/^\d+\/(\d{1,4})$/.exec(shard)?.[1] ?? 0)),
  );
  return [...totals].flatMap((total) =>
    Array.from({ length: total }, (_, index) => `${index + 1}/${total}`)
  )
    .filter((shard) => !seen.has(shard));
}
