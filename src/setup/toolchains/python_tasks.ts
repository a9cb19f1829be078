// The tasks in a pyproject.toml: those of Poe the Poet, taskipy and PDM.
import { isRecord, valueAt } from "../../platform/data.ts";
import type { Folder } from "../folder.ts";
import type { Tasks } from "../tasks.ts";

export interface PythonTasks {
  tasks: Tasks;
  /** The program that runs one, and its package. PDM runs its own. */
  runner?: { program: string; from: string };
}

const TABLES = [
  { path: "tool.poe.tasks", runner: { program: "poe", from: "poethepoet" } },
  { path: "tool.taskipy.tasks", runner: { program: "task", from: "taskipy" } },
  { path: "tool.pdm.scripts" },
];

/** The first table of tasks that the project has. A task that one calls follows `needs:`. */
export function pythonTasks(folder: Folder): PythonTasks {
  const project = folder.data("pyproject.toml");
  for (const { path, runner } of TABLES) {
    const table = valueAt(project, path);
    if (!isRecord(table)) continue;
    const tasks = Object.entries(table).map(([name, task]): [string, string] => [
      name,
      textsIn(task).map((text) => Object.hasOwn(table, text) ? `needs: ${text}` : text).join("\n"),
    ]);
    return { tasks: new Map(tasks), runner };
  }
  return { tasks: new Map() };
}

/** A task is a command, a list of tasks, or a table that holds either. */
function textsIn(task: unknown): string[] {
  if (typeof task === "string") return [task];
  if (Array.isArray(task)) return task.flatMap(textsIn);
  if (!isRecord(task)) return [];
  const { cmd, shell, ref, sequence, parallel, composite, deps } = task;
  return [cmd, shell, ref, sequence, parallel, composite, deps]
    .flatMap((part) => textsIn(part === cmd && Array.isArray(part) ? part.join(" ") : part));
}
