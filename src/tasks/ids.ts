// Task ids: one above the highest in this record, on any branch and in any worktree of the repo.
import { join } from "node:path";
import { commonGitFolder } from "../git/folders.ts";
import { matchingLines, objectsBelow } from "../git/objects.ts";
import { branchRefs, remoteNames } from "../git/refs.ts";
import { listWorkTrees } from "../git/work_trees.ts";
import { isFolder } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { realPath } from "../platform/paths.ts";
import { type TaskFolder, taskFolderAt } from "./folder.ts";
import { numberOf, TAG } from "./lookup.ts";
import { isMergeSafe } from "./merge_safe.ts";
import { loadTasks, type Task } from "./task.ts";
import { diskFiles } from "./task_files.ts";
import { askGit, prefixOf } from "./work_tree.ts";

const TAG_LETTERS = "bcdfghjkmnpqrstvwxz";
const TAG_DIGITS = "23456789";

/**
 * The id and the file name for a new number. Another clone may take the same number unseen, so in a
 * merge-safe record of a repo with a remote both get a random tag.
 */
export function newName(
  folder: TaskFolder,
  number: number,
  slug: string,
): { id: string; file: string } {
  const isShared = isMergeSafe(diskFiles(folder), folder) && askGit(folder, remoteNames)?.length;
  const stem = String(number).padStart(4, "0") + (isShared ? `-${randomTag()}` : "");
  return { id: `T-${stem}`, file: `${stem}-${slug}.md` };
}

/** What a task's file name says besides its number and tag. */
export function slugIn(name: string): string {
  return name.replace(new RegExp(`^(?:t-)?\\d+(?:-${TAG}\\b)?-?|\\.md$`, "gi"), "") || "task";
}

/** Runs `work` while no other worktree of the repo takes an id. Take it before a record's lock. */
export function withIdLock<T>(folder: TaskFolder, work: () => T): T {
  const shared = askGit(folder, commonGitFolder);
  return shared === undefined || !isFolder(shared) ? work() : withLock(shared, work);
}

/** A number that no task has, in this record, in another worktree or on any branch. */
export function nextNumber(folder: TaskFolder, tasks: readonly Task[]): number {
  const everywhere = [
    ...tasks,
    ...otherWorktrees(folder).flatMap((other) => loadTasks(diskFiles(other), other)),
  ];
  const numbers = [
    ...everywhere.flatMap(({ id, name }) => [numberOf(id), numberInName(name)]),
    ...askGit(folder, (root) => numbersOnBranches(root, prefixOf(folder) + folder.live)) ?? [],
  ];
  return numbers.reduce<number>((most, number) => Math.max(most, number ?? 0), 0) + 1;
}

/** Letters and digits in turn, which spell no word. */
function randomTag(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((random, place) => {
    const signs = place % 2 === 0 ? TAG_LETTERS : TAG_DIGITS;
    return signs[random % signs.length];
  }).join("");
}

/** The 7 of `0007-slug.md`, and nothing of a name that starts with a date. */
function numberInName(path: string): number | undefined {
  const digits = /(?:^|\/)(?!20\d\d-?[01]\d-?[0-3]\d)(\d{4,6})-[^/]*$/.exec(path)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function otherWorktrees(folder: TaskFolder): TaskFolder[] {
  const own = realPath(join(folder.project, folder.name));
  return (askGit(folder, listWorkTrees) ?? [])
    .map((top) => join(top, prefixOf(folder), folder.name))
    .filter((path) => isFolder(path) && realPath(path) !== own).map(taskFolderAt);
}

/** Branches share most of their files, so each distinct file is read once. */
function numbersOnBranches(root: string, live: string): (number | undefined)[] {
  const commits = [...branchRefs(root).values()].map(({ commit }) => commit);
  const files = objectsBelow(root, commits, live).filter(({ path }) => path.endsWith(".md"));
  return [
    ...files.map(({ path }) => numberInName(path)),
    ...matchingLines(root, files.map(({ id }) => id), "^.?id *:")
      .map((line) => numberOf(/:[\s"']*([a-z]+-\d[\w-]*)[\s"']*$/i.exec(line)?.[1] ?? "")),
  ];
}
