// What is made of stored trials: reports, result files and the HTML page.
import { resolve } from "node:path";
import { StoneError } from "../platform/errors.ts";
import { isFile, writeAtomic } from "../platform/files.ts";
import { reportPage } from "./html/page.ts";
import type { Measurement } from "./measurement.ts";
import { UNKNOWN } from "./read.ts";
import { buildReport, type Report } from "./report.ts";
import { writeResult } from "./result_file.ts";
import type { Runs } from "./runs.ts";
import { excerptOf, type Trial } from "./trials.ts";

/** One report for each component, harness and model, with what reading them together shows. */
export function reportsOf({ measured, missingShards }: Runs, minGain: number): Report[] {
  const nameOf = ({ component, harness, model }: Measurement): string =>
    [component, harness, model].join("\0");
  const names = measured.map(({ measurement }) => nameOf(measurement));
  return measured.map(({ measurement }) => {
    const report = buildReport(measurement, minGain);
    if (missingShards.length > 0) {
      report.notes.unshift(`No file holds a trial of these shards: ${missingShards.join(", ")}.`);
    }
    if (names.indexOf(nameOf(measurement)) !== names.lastIndexOf(nameOf(measurement))) {
      report.notes.push(
        "Trials of another version of the component or its scenarios are reported apart. " +
          `These ended on ${measurement.date?.replace("T", " ") ?? "an unknown date"}.`,
      );
    }
    return report;
  });
}

/** Writes a result file for each measurement, and returns their paths from the root. */
export function saveResults(root: string, { measured }: Runs, minGain: number): string[] {
  if (
    measured.some(({ measurement: { component, model } }) => [component, model].includes(UNKNOWN))
  ) {
    throw new StoneError("Cannot save a result: some trials name no component or no model", {
      hint: 'Add "component" and "model" to those rows, or leave their file out',
    });
  }
  return measured.map(({ measurement, folders }) =>
    writeResult(root, resolve(folders[0]), measurement, minGain)
  );
}

export function writeReportPage(
  path: string,
  runs: Runs & { trials: Trial[] },
  minGain: number,
): void {
  // `--html runs.jsonl` is one slip of the hand away.
  if (isFile(path) && !/^\s*(?:<!doctype html|<html|$)/i.test(excerptOf(path, 400))) {
    throw new StoneError(`Cannot write the page to "${path}": that file is not HTML`, {
      hint: "Name a new file after --html, such as report.html",
    });
  }
  const reported = reportsOf(runs, minGain)
    .map((report, index) => ({ report, measurement: runs.measured[index].measurement }));
  writeAtomic(resolve(path), reportPage(reported, runs.trials));
}
