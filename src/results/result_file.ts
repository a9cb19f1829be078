import { join, resolve } from "node:path";
import { applyChanges, type FileChange, fileChange } from "../core/file_change.ts";
import { RESULTS_FOLDER } from "../core/layout.ts";
import { codeSpan } from "../markdown/code_span.ts";
import { markdownText } from "../markdown/lines.ts";
import { markdownTable } from "../markdown/table.ts";
import { sameData, tryJson } from "../platform/data.ts";
import { readText } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { realPath, relativeInside, resolveInside } from "../platform/paths.ts";
import type { Comparison } from "./comparison.ts";
import { LOSS_TITLES, lossColumns } from "./losses.ts";
import { type Cell, cellsOf, meanOf, type Measurement, sumsOf } from "./measurement.ts";
import { fixed, NO_VALUE, signed } from "./numbers.ts";
import { timestamp } from "./provenance.ts";
import { buildReport, type Report } from "./report.ts";
import { comparisonTitle, effectText } from "./report_text.ts";
import { DATA_VERSION, dataPath, dataText } from "./result_data.ts";
import {
  type Fact,
  FACT_TITLES,
  FACTS_HEADING,
  SCRIPTED_RESULT,
  USAGE_COLUMNS,
} from "./result_layout.ts";
import { currentText } from "./wordings.ts";

/**
 * Writes the result's table and its data, and returns the table's path from the root. A scripted
 * result stays in the run's folder. No other result is overwritten, and writing the same one again
 * adds no file. The trials of wordings are left out.
 */
export function writeResult(
  root: string,
  runFolder: string | undefined,
  measurement: Measurement,
  minGain: number,
): string {
  const dated = { ...currentText(measurement), date: measurement.date ?? timestamp() };
  const folder = runFolder && relativeInside(realPath(root), realPath(resolve(root, runFolder)));
  const text = resultText(dated, minGain, folder);
  const data = dataText(dated);
  // The data goes first: a table that lacks its data is a damaged result.
  const changes = (path: string): FileChange[] => [
    fileChange(dataPath(path), undefined, data),
    fileChange(path, undefined, text),
  ];
  return withLock(root, () => {
    if (dated.scripted) {
      const path = join(resolve(root, runFolder ?? "."), SCRIPTED_RESULT);
      applyChanges(root, changes(path), { anywhere: true });
      return folder ? `${folder}/${SCRIPTED_RESULT}` : path;
    }
    const stem = resultStem(dated.date, `${dated.component}-${dated.model}`);
    for (let copy = 1;; copy++) {
      const path = `${RESULTS_FOLDER}/${stem}${copy > 1 ? `_${copy}` : ""}.md`;
      const target = resolveInside(root, path);
      const stored = readText(resolveInside(root, dataPath(path)), dataPath(path));
      // With its data equal, a table that a formatter has changed is still the same result.
      const isFree = stored === undefined
        ? (readText(target, path) ?? text) === text
        : sameData(tryJson(stored), JSON.parse(data));
      if (!isFree) continue;
      applyChanges(root, changes(path));
      return path;
    }
  });
}

/** A file name, without its ending, that sorts by `date`. */
export function resultStem(date: string, subject: string): string {
  const stamp = date.slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${stamp}-${subject}`.replace(/[^\w.-]+/g, "-").slice(0, 200);
}

export function resultText(
  measurement: Measurement & { date: string },
  minGain: number,
  folder?: string,
): string {
  const { component, harness, model, date, cells } = measurement;
  const report = buildReport(measurement, minGain);
  const lines = (line: (comparison: Comparison) => string): string[] =>
    report.comparisons.map(line);
  const title = (comparison: Comparison): string => markdownText(comparisonTitle(comparison));
  return [
    `# Eval results: ${component.replace(/\s+/g, "-")}`,
    `Harness: ${codeSpan(harness)}.\nModel: ${codeSpan(model)}. Date: ${date.slice(0, 10)}.`,
    scenarioTable(cells),
    variantTable(report, cells),
    markdownTable(
      ["Variant", ...LOSS_TITLES],
      Object.entries(report.variants).map(([name, losses]) => [name, ...lossColumns(losses)]),
    ),
    [
      ...lines((one) => `Outcome pass rate, ${title(one)}: ${signed(one.effect, 2)}.`),
      ...lines((one) => `Cost, ${title(one)}: ${costSentence(cells, one)}`),
    ].join("\n"),
    lines((one) => `Verdict, ${title(one)}: **${one.verdict}**, ${effectText(one)}.`).join("\n"),
    report.notes.join("\n"),
    !measurement.scripted &&
    "That is the verdict of these trials alone. `stone review` pools them with the other results.",
    FACTS_HEADING,
    factList({
      ...measurement,
      folder,
      data: DATA_VERSION,
      judge: measurement.uncalibrated && "uncalibrated",
      contract: measurement.no_contract && "none",
    }),
  ].filter(Boolean).join("\n\n") + "\n";
}

/** A row for each scenario and variant. */
export function scenarioTable(cells: readonly Cell[]): string {
  const usage = USAGE_COLUMNS.map(([title]) => title);
  return markdownTable(
    ["Scenario", "Variant", "Trials", "pass^k", "Outcome", "Contract", ...usage, "Errors"],
    cells.map((cell) => {
      // The reader gets the number of passes back from the rate, which takes enough decimals.
      const rate = (passes: number, leftOut = 0): string =>
        fixed(
          (passes - leftOut) / (cell.trials - leftOut),
          Math.max(2, String(cell.trials).length),
        );
      return [
        cell.scenario,
        cell.variant,
        String(cell.trials + cell.errors),
        cell.trials === 0 ? NO_VALUE : String(Number(cell.flawless)),
        rate(cell.outcome),
        rate(cell.contract, cell.observed?.no_contract_occasion),
        ...USAGE_COLUMNS.map(([, measure, decimals]) => fixed(meanOf([cell], measure), decimals)),
        String(cell.errors),
      ];
    }),
  );
}

function variantTable(report: Report, cells: readonly Cell[]): string {
  return markdownTable(
    ["Variant", "Runs", "Cost mean", "Cost SE", "Turns mean", "Tool bytes mean", "Pass rate"],
    Object.entries(report.variants).map(([name, { trials, outcome_rate }]) => {
      const own = cellsOf(cells, name);
      return [
        name,
        String(trials),
        fixed(meanOf(own, "cost_usd"), 4),
        fixed(costOf(own)?.error, 4),
        fixed(meanOf(own, "turns"), 1),
        fixed(meanOf(own, "tool_bytes"), 0),
        fixed(outcome_rate, 2),
      ];
    }),
  );
}

/** The format's own sentence on cost, which does not pair by scenario as the verdict does. */
function costSentence(cells: readonly Cell[], { variant, baseline }: Comparison): string {
  const [own, base] = [variant, baseline].map((name) => costOf(cellsOf(cells, name)));
  if (!own || !base) return `${NO_VALUE}. A run has no cost.`;
  const difference = own.mean - base.mean;
  const error = Math.hypot(own.error, base.error);
  const relation = Math.abs(difference) > 2 * error + 1e-12 ? "more than" : "within";
  const size = `The difference is ${relation} 2 standard errors (SE ${fixed(error, 4)}).`;
  return `${signed(difference, 4)} USD. ${size}`;
}

function costOf(cells: readonly Cell[]): { mean: number; error: number } | undefined {
  const sums = sumsOf(cells, "cost_usd");
  if (!sums) return undefined;
  const { count, total, squares } = sums;
  const variance = count < 2 ? 0 : Math.max(0, squares - total * total / count) / (count - 1);
  return { mean: total / count, error: Math.sqrt(variance / count) };
}

function factList(facts: Partial<Record<Fact, string | number | false>>): string {
  return Object.entries(FACT_TITLES).flatMap(([key, title]) => {
    const value = facts[key as Fact];
    return value ? [`- ${title}: ${codeSpan(String(value))}`] : [];
  }).join("\n");
}
