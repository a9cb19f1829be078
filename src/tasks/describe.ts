// Tasks and steps as plain data, in the form that `--json` prints.
import {
  bulletsOf,
  linesOf,
  sectionOf,
  sectionText,
  type Step,
  stepsOf,
  valuesOf,
} from "./body.ts";
import { blockOf } from "./header.ts";
import { filesOf } from "./step_files.ts";
import type { Task } from "./task.ts";

export interface TaskSummary {
  id: string;
  title: string;
  status: string;
  path: string;
  last_modified_by: string | null;
  created_at: string | null;
  updated_at: string | null;
  open_steps: number[];
}

export interface TaskDetails extends TaskSummary {
  blocked_on: string | null;
  requires: string | null;
  goal: string;
  done_when: string;
  state: string;
  pitfalls: string[];
  steps: StepDetails[];
}

export interface StepDetails {
  number: number;
  title: string;
  open: boolean;
  line: number;
  last_modified_by: string | null;
  anchor: string | null;
  files: string[];
  intent: string | null;
  done_when: string | null;
  caveats: string[];
  notes: string[];
  outcome: string | null;
}

export function summaryOf({ id, title, status, path, fields, open }: Task): TaskSummary {
  return {
    id,
    title,
    status,
    path,
    last_modified_by: fields.last_modified_by?.trim() || null,
    created_at: fields.created_at || null,
    updated_at: fields.updated_at || null,
    open_steps: open.map(({ number }) => number),
  };
}

/** `text` is the whole file, which a closed task does not carry. */
export function detailsOf(task: Task, text: string = task.text): TaskDetails {
  const lines = linesOf(text);
  const pitfalls = bulletsOf(lines, sectionOf(lines, "Attempts/Pitfalls") ?? { start: 0, end: 0 });
  return {
    ...summaryOf(task),
    blocked_on: blockOf(text, "blocked_on") ?? null,
    requires: blockOf(text, "requires") ?? null,
    goal: sectionText(lines, "Goal"),
    done_when: sectionText(lines, "Done when"),
    state: sectionText(lines, "State"),
    pitfalls: pitfalls.map(({ start, end, mark }) =>
      lines.slice(start, end).map((line) => line.text).join("\n").slice(mark.length)
        .replaceAll(`\n${" ".repeat(mark.length)}`, "\n")
    ),
    steps: stepsOf(lines).map(stepDetailsOf),
  };
}

export function stepDetailsOf(step: Step): StepDetails {
  const one = (key: string): string | null => valuesOf(step, key).join("\n").trim() || null;
  return {
    number: step.number,
    title: step.title,
    open: step.open,
    line: step.start + 1,
    last_modified_by: one("last modified by"),
    anchor: one("anchor"),
    files: filesOf(step),
    intent: one("intent"),
    done_when: one("done when"),
    caveats: valuesOf(step, "caveat"),
    notes: valuesOf(step, "note"),
    outcome: one("outcome"),
  };
}
