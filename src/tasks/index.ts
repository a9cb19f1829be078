// Reads a record, checks it and keeps its census current.
import { join } from "node:path";
import type { RepoFiles } from "../core/layout.ts";
import { type Problem, StoneError } from "../platform/errors.ts";
import { writeAtomic, writeText } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { censusText, isCurrent } from "./census.ts";
import { type Layout, layoutOf, realProjectPath, type TaskFolder } from "./folder.ts";
import { openStepsOf, taskProblems } from "./invariants.ts";
import { loadLiveTasks, loadTasks, type Task } from "./task.ts";
import { diskFiles } from "./task_files.ts";

export interface Index {
  tasks: Task[];
  problems: Problem[];
  /** What TASKS.md was found to be. */
  census: "current" | "stale" | "missing" | "conflicted";
}

/** What `stone task index --check` reports for the `stele/` at the top of a repo, if it has one. */
export function censusProblems(files: RepoFiles): Problem[] {
  const layout = layoutOf();
  const names = files.list(layout.name);
  if (!names.includes("tasks") && !names.includes("TASKS.md")) return [];
  return checkIndex(files, layout).problems;
}

/** Writes nothing. A census that is out of date is one more problem. */
export function checkIndex(files: RepoFiles, layout: Layout): Index {
  const { tasks, problems, census } = readIndex(files, layout);
  if (census === "current") return { tasks, problems, census };
  const messages = {
    missing: "The census is missing",
    stale: "The census does not match the task files",
    conflicted: "The census holds a merge conflict",
  };
  const drift: Problem = {
    level: "error",
    path: layout.census,
    check: "census",
    message: messages[census],
    hint: "Run `stone task index`",
  };
  return { tasks, problems: [...problems, drift], census };
}

/** Writes TASKS.md unless it is current, whatever the problems are. */
export function refreshIndex(folder: TaskFolder): Index {
  return withRecordLock(folder, () => {
    const { text, readable, ...index } = readIndex(diskFiles(folder), folder);
    if (index.census !== "current") {
      (readable ? writeText : writeAtomic)(realProjectPath(folder, folder.census), text);
    }
    return index;
  });
}

/** Runs `work` while no other stone writes this record. */
export function withRecordLock<T>({ project, name }: TaskFolder, work: () => T): T {
  return withLock(join(project, name), work);
}

/** Reads the live tasks alone, and starts no program. */
export function hasOpenStep(folder: TaskFolder): boolean {
  return openStepsOf(loadLiveTasks(diskFiles(folder), folder)).length > 0;
}

function readIndex(files: RepoFiles, layout: Layout): Index & { text: string; readable: boolean } {
  const tasks = loadTasks(files, layout);
  const text = censusText(tasks);
  const found = {
    tasks,
    text,
    problems: [...taskProblems(tasks), ...strayProblems(files, layout)],
  };
  try {
    return { ...found, census: stateOf(files.read(layout.census), tasks, text), readable: true };
  } catch (error) {
    if (!(error instanceof StoneError)) throw error;
    return { ...found, census: "stale", readable: false };
  }
}

function stateOf(saved: string | undefined, tasks: readonly Task[], text: string): Index["census"] {
  if (saved === undefined) return "missing";
  if (isCurrent(saved, tasks, text)) return "current";
  return /^<{7} /m.test(saved) ? "conflicted" : "stale";
}

/** Files that were meant as tasks, and that no reader of the format sees. */
function strayProblems(files: RepoFiles, { live }: Layout): Problem[] {
  return files.list(live).filter((name) =>
    /\.(?:md|markdown|md\.txt)$/i.test(name) && !name.endsWith(".md")
  )
    .map((name) => ({
      level: "warning",
      path: `${live}/${name}`,
      check: "file-name",
      message: 'The file is not read as a task, because its name does not end in ".md"',
      hint: "Rename it",
    }));
}
