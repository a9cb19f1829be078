// The reports on some trials, with the verdict that `list` and `review` give.
import { join } from "node:path";
import { loadProject } from "../config/project.ts";
import { CONFIG_PATH, MANIFEST_PATH, workTreeFiles } from "../core/layout.ts";
import type { RunOutcome } from "../eval/run/request.ts";
import { type Problem, problemsOf } from "../platform/errors.ts";
import { realPath, relativeInside } from "../platform/paths.ts";
import { compareText } from "../platform/text.ts";
import { type Evidence, evidenceOf } from "../results/evidence.ts";
import { isRepeatOf, sizeOf } from "../results/overlap.ts";
import { buildReport, type Report } from "../results/report.ts";
import type { StoredResult } from "../results/result_reader.ts";
import { isComparison } from "../results/results.ts";
import { ROWS_FILE } from "../results/row.ts";
import { readRuns, type Runs } from "../results/runs.ts";
import { currentText } from "../results/wordings.ts";
import {
  type HarnessVersions,
  loadContextToRead,
  readContext,
  type ReviewContext,
} from "./context.ts";
import { factsOf, presentOf } from "./standing.ts";
import { isOn } from "./targets.ts";

/**
 * One report for each of `measured`, saved or not. Its counts are those of its own trials. Its
 * verdict is that of the pool which they belong to, where a model played them and the repo at
 * `root` tracks the component. Without `versions`, each harness is asked for its own.
 */
export async function pooledReports(
  root: string | undefined,
  measured: Runs["measured"],
  minGain: number,
  warnings: Problem[],
  versions?: HarnessVersions,
): Promise<Report[]> {
  const given = measured.map(({ measurement, folders: [first] }): StoredResult => (
    {
      path: "",
      measurement: currentText(measurement),
      folder: root && relativeInside(realPath(root), realPath(first)),
    }
  ));
  const poolable = given.filter((one) => !one.measurement.scripted && isComparison(one));
  const context = root && poolable.length > 0 && await contextAt(root, warnings, versions);
  const reports = given.map((one, index) => {
    const own = buildReport(measured[index].measurement, minGain);
    return context && poolable.includes(one) ? withPool(context, own, one, poolable) : own;
  });
  if (context) warnings.push(...context.warnings);
  return reports;
}

/** The outcomes of runs that have just ended, each with its pooled report. */
export async function withPooledReports(
  root: string,
  outcomes: readonly RunOutcome[],
  warnings: Problem[],
): Promise<RunOutcome[]> {
  const played = outcomes.filter(({ report }) => report && !report.scripted);
  if (played.length === 0) return [...outcomes];
  const measured = played.map(({ folder }) =>
    readRuns([join(root, folder, ROWS_FILE)]).measured[0]
  );
  const versions = new Map(
    measured.flatMap(({ measurement: { harness, harness_version } }) =>
      harness_version ? [[harness, harness_version] as const] : []
    ),
  );
  const { min_gain } = played[0].report!;
  const reports = await pooledReports(root, measured, min_gain, warnings, versions);
  return outcomes.map((one) => ({ ...one, report: reports[played.indexOf(one)] ?? one.report }));
}

/** Trials can be read in a repo that is not set up, or whose config is broken. */
async function contextAt(
  root: string,
  warnings: Problem[],
  versions: HarnessVersions | undefined,
): Promise<ReviewContext | undefined> {
  const files = workTreeFiles(root);
  try {
    if ([CONFIG_PATH, MANIFEST_PATH].some((path) => files.read(path) === undefined)) return;
    const project = loadProject(root);
    return versions ? readContext(project, versions) : await loadContextToRead(project);
  } catch (error) {
    for (const problem of problemsOf(error, MANIFEST_PATH)) {
      warnings.push({ ...problem, level: "warning" });
    }
  }
}

function withPool(
  context: ReviewContext,
  own: Report,
  result: StoredResult,
  given: readonly StoredResult[],
): Report {
  const state = context.components.find(({ entry }) => entry.id === own.component);
  if (!state) return own;
  const isAlike = (one: StoredResult): boolean =>
    one.measurement.component === own.component && isOn(one, own) && isComparison(one);
  const stored = (context.results.get(own.component) ?? []).filter(isAlike);
  const isSaved = (one: StoredResult): boolean =>
    isRepeatOf(
      one,
      stored.filter((other) => other.measurement.trials || sizeOf(other) >= sizeOf(one)),
    );
  const unsaved = given.filter((one) => isAlike(one) && !isSaved(one));
  const all = [...stored, ...unsaved]
    .sort((a, b) => compareText(a.measurement.date ?? "", b.measurement.date ?? ""));
  const present = { ...presentOf(context, state, factsOf(context, state)), minGain: own.min_gain };
  const pools = evidenceOf(all, present);
  const { conditions } = evidenceOf([result], present)[0];
  const found = pools.find((pool) => pool.conditions === conditions) ?? pools[0];
  const { effect, se, interval, verdict, comparisons, variants } = found.report;
  const notes = [
    found.stale && found.changes.length > 0 && `This verdict is stale: ${found.stale}.`,
    found !== pools[0] && currentNote(pools[0]),
    stored.length > 0 && unsaved.includes(result) &&
    "These trials are not saved, so `stone list` and `stone review` leave them out.",
  ].filter((note) => typeof note === "string");
  return {
    ...own,
    effect,
    se,
    interval,
    verdict,
    notes: [...notes, ...found.report.notes],
    evidence: {
      results: found.results.map(({ path }) => path).filter(Boolean),
      variants,
      comparisons,
      stale: found.stale ?? null,
    },
  };
}

function currentNote({ report, results, stale }: Evidence): string {
  const source = results.findLast(({ path }) => path)?.path ?? "other trials";
  return `The verdict that \`stone review\` goes by is ${report.verdict}${
    stale ? ", which is stale" : ""
  }, from ${source}.`;
}
