// What a person is shown: stored trials, with nothing that names their variant.
import { dirname, join } from "node:path";
import type { Project } from "../../config/project.ts";
import { groupBy } from "../../platform/data.ts";
import { isFile, readText } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { resolveInside } from "../../platform/paths.ts";
import { compareText } from "../../platform/text.ts";
import { readRows } from "../../results/read.ts";
import { RUNS_FOLDER } from "../../results/results.ts";
import { baselineOf, ROWS_FILE, type TrialRow } from "../../results/row.ts";
import { loadEvaluation } from "../evaluation.ts";

import { Session } from "../session.ts";
import { blinder, type Work } from "./blind.ts";
import type { JudgeResult } from "./judge.ts";
import type { Label, Rating } from "./store.ts";

/** One question for a person. */
export interface Item<Record> {
  id: string;
  /** Headed texts. */
  shown(): { [heading: string]: string };
  /** What to store for one of the answers that the question allows. */
  record(answer: string, by: string): Record;
}

export interface Trial {
  row: TrialRow;
  /** The `runs.jsonl` that holds it. */
  file: string;
  task: string;
  work(): Work;
}

/** A component's trials by a model that ended by themselves. By default, from every kept run. */
export function storedTrials(
  project: Project,
  component: string,
  files: readonly string[],
): Promise<Trial[]> {
  return Session.run((session) => {
    const { scenarios } = loadEvaluation(project, component, session).suite;
    const blind = blinder(project);
    const kept = (): string[] =>
      project.files.list(RUNS_FOLDER).map((run) => join(project.root, RUNS_FOLDER, run, ROWS_FILE))
        .filter(isFile);
    const trials = (files.length > 0 ? files : kept()).flatMap((file) =>
      [...readRows(file)].filter((row) =>
        row.component === component && !row.scripted && row.error === ""
      ).map((row): Trial => {
        const read = (name?: string): string =>
          (name && readText(resolveInside(dirname(file), name))) ?? "";
        const task = scenarios.find(({ id }) => id === row.scenario)?.prompt.trim() ??
          "(The scenario is no longer in the eval.)";
        return {
          row,
          file,
          task,
          work: () => blind({ report: read(row.report_file), diff: read(row.diff_file) }),
        };
      })
    );
    return Promise.resolve(trials);
  });
}

/** One item for each verdict of a judge, which the person does not see. */
export function labelItems(trials: readonly Trial[]): Item<Label>[] {
  return shuffled(
    trials.flatMap(({ row, task, work }) =>
      row.checks.filter((check): check is JudgeResult => "judge" in check).map(
        ({ label: name, judge, criterion, pass, actions }): Item<Label> => {
          const id = idOf([row], judge);
          return {
            id,
            shown: () => ({
              task,
              work: (actions ? `Actions:\n${actions}\n\n` : "") + workText(work()),
              criterion,
            }),
            record: (answer, by) => ({
              id,
              by,
              scenario: row.scenario,
              name,
              judge,
              judge_pass: pass,
              person_pass: answer === "pass",
            }),
          };
        },
      )
    ),
  );
}

/** One item for each trial of a variant that has the baseline's trial of that number beside it. */
export function ratingItems(trials: readonly Trial[]): Item<Rating>[] {
  const groups = groupBy(
    trials,
    ({ file, row }) => JSON.stringify([file, row.harness, row.model, row.scenario, row.trial]),
  );
  return shuffled([...groups.values()].flatMap((group) => {
    const baseline = baselineOf(group.map(({ row }) => row.variant));
    const base = group.find(({ row }) => row.variant === baseline);
    return base
      ? group.filter(({ row }) => row.variant !== baseline).map((other) => pairOf(other, base))
      : [];
  }));
}

function pairOf(other: Trial, base: Trial): Item<Rating> {
  const rows = [other.row, base.row];
  const id = idOf(rows, "pair");
  const side = parseInt(idOf(rows, "side")[0], 16) < 8 ? "a" : "b";
  const [a, b] = side === "a" ? [other, base] : [base, other];
  const { scenario, harness, model, variant, component_hash } = other.row;
  return {
    id,
    shown: () => ({ task: other.task, a: workText(a.work()), b: workText(b.work()) }),
    record: (answer, by) => ({
      id,
      by,
      scenario,
      harness,
      model,
      variant,
      baseline: base.row.variant,
      component_hash,
      preferred: answer === "tie" ? "tie" : answer === side ? "variant" : "baseline",
    }),
  };
}

/** A run's name holds a random part, so these hashes are random, yet the same on every call. */
function idOf(rows: readonly TrialRow[], purpose: string): string {
  return sha256(
    JSON.stringify([
      purpose,
      rows.map(({ run, scenario, variant, trial }) => [run, scenario, variant, trial]),
    ]),
  ).slice(0, 16);
}

function shuffled<T extends { id: string }>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [item.id, item])).values()].sort((a, b) =>
    compareText(a.id, b.id)
  );
}

function workText({ report, diff }: Work): string {
  return [report, diff].filter(Boolean).join("\n\n") || "(No final message and no change.)";
}
