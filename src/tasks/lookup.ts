// Finds the task or step that a command is meant for.
import { basename } from "node:path";
import { StoneError, usageError } from "../platform/errors.ts";
import type { Step } from "./body.ts";
import { isActive, type Task } from "./task.ts";

/** The pattern of the `k3f9` in `T-0007-k3f9`. */
export const TAG = "[a-z]\\d[a-z]\\d";
const ID = new RegExp(`^(?:[a-z]+[-_]?)?(\\d{1,9})(?:-${TAG})?$`, "i");

/** The number of `T-0007` or `T-0007-k3f9`, or of a bare `7`. */
export function numberOf(id: string): number | undefined {
  const digits = ID.exec(id.trim())?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** By id in any case, by number, or by file name. */
export function findTask(tasks: readonly Task[], name: string): Task {
  const number = /^(?:t-?)?\d+$/i.test(name) ? numberOf(name) : undefined;
  const tests: ((task: Task) => boolean)[] = [
    ({ id }) => id === name,
    ({ id }) => id.toLowerCase() === name.toLowerCase(),
    ({ path }) => `/${name.replaceAll("\\", "/")}`.endsWith(`/${path}`),
    (task) => [task.name, task.name.slice(0, -".md".length)].includes(basename(name)),
    (task) => number !== undefined && number === (numberOf(task.id) ?? parseInt(task.name)),
  ];
  const found = tests.map((test) => tasks.filter(test)).find(({ length }) => length > 0);
  if (!found) {
    throw new StoneError(`There is no task "${name}"`, { hint: "See `stone task list --all`" });
  }
  if (found.length === 1) return found[0];
  throw usageError(
    `Cannot tell which task "${name}" is: ${found.map(({ path }) => path).join(", ")}`,
    new Set(found.map(({ id }) => id)).size === found.length
      ? `Give its whole id: ${found.map(({ id }) => id).join(" or ")}`
      : "Name its file, or run `stone task renumber`",
  );
}

/** The named task; else the one in progress, or the one of those that `prefers` picks. */
export function chooseTask(
  tasks: readonly Task[],
  name: string | undefined,
  prefers: (task: Task) => boolean = () => true,
): Task {
  if (name !== undefined) return findTask(tasks, name);
  const active = tasks.filter(isActive);
  const only = [active, active.filter(prefers)].find(({ length }) => length === 1);
  if (only) return only[0];
  throw active.length === 0
    ? usageError(
      "Cannot choose a task: none is in progress",
      'Name one by its id, or run `stone task new "<title>" --start`',
    )
    : usageError(
      `Cannot choose a task: ${active.map(({ id }) => id).join(", ")} are in progress`,
      "Put the id of yours first, before any text",
    );
}

/** The open step with that number; else the only open one. */
export function chooseStep(task: Task, steps: readonly Step[], number: number | undefined): Step {
  const open = steps.filter((step) => step.open && (number ?? step.number) === step.number);
  if (open.length === 1 || (open.length > 1 && number !== undefined)) return open[0];
  if (open.length > 1) {
    const numbers = open.map((step) => step.number).join(" and ");
    throw usageError(`Cannot choose a step: ${numbers} of ${task.id} are open`, "Pass --step <n>");
  }
  throw new StoneError(`${task.id} has no open step${number === undefined ? "" : ` ${number}`}`, {
    hint: `See \`stone task show ${task.id}\`, or open one with \`stone task step open\``,
  });
}
