// The record of wordings and models side by side. It is for people: no verdict ever reads it.
import { applyChanges, fileChange } from "../core/file_change.ts";
import { RESULTS_FOLDER } from "../core/layout.ts";
import { markdownText } from "../markdown/lines.ts";
import { markdownTable } from "../markdown/table.ts";
import { readText } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { resolveInside } from "../platform/paths.ts";
import { compareText } from "../platform/text.ts";
import { type ComparisonTables, modelTables, wordingTables } from "./comparison_tables.ts";
import type { Measurement } from "./measurement.ts";
import { compareModels, sideBySide } from "./models.ts";
import { timestamp } from "./provenance.ts";
import { buildReport } from "./report.ts";
import { resultStem, scenarioTable } from "./result_file.ts";

/** Below the results, where the readers of results do not look. */
const COMPARISONS_FOLDER = `${RESULTS_FOLDER}/comparisons`;

/**
 * Writes a file for each component that has wordings or several models among `measurements`, and
 * returns their paths. It overwrites none, and writing the same one again adds no file.
 */
export function writeComparisons(
  root: string,
  measurements: readonly Measurement[],
  minGain: number,
): string[] {
  return sideBySide(measurements).flatMap((group) => {
    const parts = [
      ...compareModels(group, minGain).map(modelTables),
      ...group.flatMap((one) => wordingTables(buildReport(one, minGain)) ?? []),
    ];
    if (parts.length === 0) return [];
    const date = group.map((one) => one.date ?? timestamp()).sort(compareText).at(-1)!;
    const text = [
      `# Comparison: ${markdownText(group[0].component)}`,
      `Date: ${date.slice(0, 10)}.`,
      ...parts.flatMap(partText),
      ...group.flatMap(trialsText),
    ].join("\n\n") + "\n";
    return [writeNew(root, resultStem(date, group[0].component), text)];
  });
}

function partText({ title, tables, notes }: ComparisonTables): string[] {
  return [
    `## ${markdownText(title)}`,
    ...tables.map(({ header, rows }) => markdownTable(header, rows)),
    notes.map(markdownText).join("\n"),
  ];
}

function trialsText(measurement: Measurement): string[] {
  const { model, harness, cells, component_hash = "", wording_hashes = {} } = measurement;
  const texts = Object.entries({ with: component_hash, ...wording_hashes });
  return [
    `## Trials on ${markdownText(`${model} (${harness})`)}`,
    scenarioTable(cells),
    markdownTable(["Variant", "Hash of its text"], texts),
  ];
}

function writeNew(root: string, stem: string, text: string): string {
  return withLock(root, () => {
    for (let copy = 1;; copy++) {
      const path = `${COMPARISONS_FOLDER}/${stem}${copy > 1 ? `_${copy}` : ""}.md`;
      if ((readText(resolveInside(root, path), path) ?? text) !== text) continue;
      applyChanges(root, [fileChange(path, undefined, text)]);
      return path;
    }
  });
}
