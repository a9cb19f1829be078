// The write-ahead journal of a task: its steps, their notes, and what failed.
import { isAbsolute, join, resolve } from "node:path";
import { StoneError } from "../platform/errors.ts";
import { exists } from "../platform/files.ts";
import { pathMatcher } from "../platform/glob.ts";
import { realPath, relativeInside } from "../platform/paths.ts";
import { linesOf, type Step, stepsOf } from "./body.ts";
import { withBullet, withPitfall, withState, withStep, withStepClosed } from "./edit.ts";
import type { TaskFolder } from "./folder.ts";
import { MAX_OPEN_STEPS, openStepsOf, stepName } from "./invariants.ts";
import { closedError } from "./lifecycle.ts";
import { chooseStep, chooseTask } from "./lookup.ts";
import { CHANGED_BEFORE, filesOf, joinFiles, overlapOf, splitFiles } from "./step_files.ts";
import { isActive, type Task } from "./task.ts";
import { oneLine, requireText } from "./values.ts";
import { currentAnchor, uncommittedChanges } from "./work_tree.ts";
import { changeTask, editTask, type Writer, type Written } from "./write.ts";

export interface StepWritten extends Written {
  step: number;
}

export interface NewStep {
  title: string;
  intent: string;
  doneWhen: string;
  /** As typed: each may be a comma-separated list. */
  files: readonly string[];
  caveat?: string;
}

/** Which step: by default the only open one, of the only task that has one. */
export interface StepChoice {
  task?: string;
  step?: number;
}

/**
 * Adds an open step, anchored at the checked-out commit, and notes which of its files were changed
 * already.
 */
export function openStep(writer: Writer, name: string | undefined, step: NewStep): StepWritten {
  const files = [...new Set(step.files.flatMap((typed) => projectPaths(writer.folder, typed)))];
  const dirty = alreadyChanged(writer.folder, files);
  const bullets = {
    last_modified_by: oneLine(writer.by),
    anchor: currentAnchor(writer.folder),
    files: joinFiles(files),
    [CHANGED_BEFORE]: dirty.length > 0 ? joinFiles(dirty) : undefined,
    intent: requireText(step.intent, "--intent"),
    "done when": requireText(step.doneWhen, "--done-when"),
    caveat: step.caveat,
  };
  requireText(step.title, "title");
  return changeTask(writer, (tasks) => chooseTask(tasks, name), (before, tasks) => {
    refuseStep(tasks, before, files);
    const task = editTask(writer, before, (text) => withStep(text, step.title, bullets));
    return { task, step: Math.max(...task.open.map(({ number }) => number)) };
  });
}

/** Adds a note or a caveat to an open step. */
export function noteStep(
  writer: Writer,
  choice: StepChoice,
  key: "note" | "caveat",
  note: string,
): StepWritten {
  requireText(note, key);
  return editStep(writer, choice, (text, step) => withBullet(text, step, key, note));
}

/** Closes a step and replaces the task's State, in one write. */
export function closeStep(
  writer: Writer,
  choice: StepChoice,
  outcome: string,
  state: string,
): StepWritten {
  requireText(outcome, "--outcome");
  requireText(state, "--state");
  return editStep(
    writer,
    choice,
    (text, step) => withState(withStepClosed(text, step, outcome, oneLine(writer.by)), state),
  );
}

/** Adds to a task's pitfalls. A closed task is refused. */
export function addPitfall(writer: Writer, name: string | undefined, pitfall: string): Written {
  requireText(pitfall, "pitfall");
  return changeTask(writer, (tasks) => chooseTask(tasks, name), (task) => {
    // No resume reads a closed task, so the lesson would be lost there.
    if (task.closed) throw closedError(task, "add a pitfall to");
    return { task: editTask(writer, task, (text) => withPitfall(text, pitfall)) };
  });
}

function editStep(
  writer: Writer,
  choice: StepChoice,
  edit: (text: string, step: Step) => string,
): StepWritten {
  const choose = (tasks: Task[]): Task =>
    chooseTask(tasks, choice.task, ({ open }) => open.length > 0);
  return changeTask(writer, choose, (before) => {
    let number = 0;
    const task = editTask(writer, before, (text) => {
      const step = chooseStep(before, stepsOf(linesOf(text)), choice.step);
      number = step.number;
      return edit(text, step);
    });
    return { task, step: number };
  });
}

function refuseStep(tasks: readonly Task[], task: Task, files: readonly string[]): void {
  const refuse = (cause: string, hint: string): never => {
    throw new StoneError(`Cannot open a step in ${task.id}: ${cause}`, { hint });
  };
  if (!isActive(task)) refuse("it is not in progress", `Run \`stone task start ${task.id}\` first`);
  if (task.open.length >= MAX_OPEN_STEPS) {
    refuse(`${task.open.length} are open already`, "Close one with `stone task step close`");
  }
  for (const other of openStepsOf(tasks)) {
    const shared = overlapOf(files, filesOf(other.step));
    if (shared.length === 0) continue;
    refuse(
      `its files overlap with those of the open ${stepName(other)}: ${shared.join(", ")}`,
      "Go on in that step, or close it first",
    );
  }
}

/** Without this, the uncommitted work of an earlier step would pass for that of the new one. */
function alreadyChanged(folder: TaskFolder, files: readonly string[]): string[] {
  const changed = [...uncommittedChanges(folder) ?? []].filter(([, kind]) => kind !== "ignored");
  return files.filter((file) => {
    const covers = pathMatcher([file]);
    return changed.some(([name]) => covers(name));
  });
}

/** Paths are typed from the current folder, as for git, and kept from the project's folder. */
function projectPaths({ project }: TaskFolder, typed: string): string[] {
  const top = realPath(project);
  const here = realPath(Deno.cwd());
  const inside = relativeInside(top, here) !== undefined;
  const isOneName = /[,()]/.test(typed) && exists(resolve(inside ? here : top, typed));
  return (isOneName ? [typed] : splitFiles(typed)).map((name) => {
    const fromTop = !inside ||
      (!exists(join(here, name)) && exists(join(top, name.split("/")[0])) &&
        !exists(join(here, name.split("/")[0])));
    const path = isAbsolute(name) ? realPath(name) : resolve(fromTop ? top : here, name);
    const inner = relativeInside(top, path);
    return inner === undefined ? name : inner || ".";
  });
}
