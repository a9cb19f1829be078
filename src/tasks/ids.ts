// Task ids: one above the highest in this record, on any branch and in any worktree of the repo.
import { join, resolve } from "node:path";
import { isFolder } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { realPath } from "../platform/paths.ts";
import { type TaskFolder, taskFolderAt } from "./folder.ts";
import { numberOf } from "./lookup.ts";
import { loadTasks, type Task } from "./task.ts";
import { diskFiles } from "./task_files.ts";
import { askGit, prefixOf } from "./work_tree.ts";

/** Object ids for one run of git, which keeps a command line within the limit of Windows. */
const BATCH = 400;

export const formatId = (number: number): string => `T-${padded(number)}`;
export const fileName = (number: number, slug: string): string => `${padded(number)}-${slug}.md`;
const padded = (number: number): string => String(number).padStart(4, "0");

/** Runs `work` while no other worktree of the repo takes an id. Take it before a record's lock. */
export function withIdLock<T>(folder: TaskFolder, work: () => T): T {
  const shared = askGit(folder, "rev-parse", "--git-common-dir");
  return shared === undefined ? work() : withLock(resolve(realPath(folder.project), shared), work);
}

export function nextNumber(folder: TaskFolder, tasks: readonly Task[]): number {
  const everywhere = [
    ...tasks,
    ...otherWorktrees(folder).flatMap((other) => loadTasks(diskFiles(other), other)),
  ];
  const numbers = [
    ...everywhere.flatMap(({ id, name }) => [numberOf(id), numberInName(name)]),
    ...numbersOnBranches(folder),
  ];
  return numbers.reduce<number>((most, number) => Math.max(most, number ?? 0), 0) + 1;
}

/** The 7 of `0007-slug.md`, and nothing of a name that starts with a date. */
function numberInName(path: string): number | undefined {
  const digits = /(?:^|\/)(?!20\d\d-?[01]\d-?[0-3]\d)(\d{4,6})-[^/]*$/.exec(path)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function otherWorktrees(folder: TaskFolder): TaskFolder[] {
  const listed = askGit(folder, "worktree", "list", "--porcelain") ?? "";
  const own = realPath(join(folder.project, folder.name));
  return [...listed.matchAll(/^worktree (.+)$/gm)]
    .map(([, top]) => join(top, prefixOf(folder), folder.name))
    .filter((path) => isFolder(path) && realPath(path) !== own).map(taskFolderAt);
}

/** Branches share most of their files, so each distinct file is read once. */
function numbersOnBranches(folder: TaskFolder): (number | undefined)[] {
  const lines = (...args: string[]): string[] =>
    askGit(folder, ...args)?.split("\n").filter(Boolean) ?? [];
  const commits = lines("for-each-ref", "--format=%(objectname)", "refs/heads", "refs/remotes");
  const trees = [...new Set(commits)].map((commit) =>
    `${commit}:${prefixOf(folder)}${folder.live}`
  );
  const files = inBatches(
    trees,
    BATCH / 4,
    (some) => lines("rev-list", "--objects", "--ignore-missing", ...some, "--"),
  )
    .filter((line) => line.endsWith(".md"));
  const blobs = [...new Set(files.map((line) => line.slice(0, line.indexOf(" "))))];
  const grep = [
    "grep",
    "-h",
    "-I",
    "--no-color",
    "--no-line-number",
    "--no-column",
    "-E",
    "^.?id *:",
  ];
  return [
    ...files.map((line) => numberInName(line.slice(line.indexOf(" ") + 1))),
    ...inBatches(blobs, BATCH, (some) => lines(...grep, ...some, "--"))
      .map((line) => numberOf(/:[\s"']*([a-z]+-\d+)[\s"']*$/i.exec(line)?.[1] ?? "")),
  ];
}

function inBatches(
  items: readonly string[],
  size: number,
  work: (some: string[]) => string[],
): string[] {
  return Array.from(
    { length: Math.ceil(items.length / size) },
    (_, index) => work(items.slice(index * size, (index + 1) * size)),
  ).flat();
}
