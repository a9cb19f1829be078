// How every command changes a task: under the lock, in one atomic write, and then the census.
import { join } from "node:path";
import { fileChange } from "../core/file_change.ts";
import { encodeText, type SavedText } from "../platform/encoding.ts";
import { type Problem, StoneError } from "../platform/errors.ts";
import { listFolder, readSaved, removeFile } from "../platform/files.ts";
import { formatBytes, LIMITS } from "../platform/limits.ts";
import { toLf } from "../platform/text.ts";
import { linesOf, stepsOf } from "./body.ts";
import { realProjectPath, type TaskFolder } from "./folder.ts";
import { withField } from "./header.ts";
import { refreshIndex, withRecordLock } from "./index.ts";
import { taskProblems } from "./invariants.ts";
import { holderOf, takeoverError, takeoverWarning } from "./takeover.ts";
import { loadTasks, parseTask, type Task } from "./task.ts";
import { diskFiles, saveFile } from "./task_files.ts";
import { timestamp } from "./times.ts";

/** Who writes to which record. */
export interface Writer {
  folder: TaskFolder;
  /** `harness@model`. */
  by: string;
  /** The user has agreed to take a task over from another agent. */
  adopt?: boolean;
}

export interface Written {
  task: Task;
  /** What is wrong in the record now. A write never adds an error. */
  problems: Problem[];
}

/** Runs `work` on the record as it is once the lock is held, and then refreshes the census. */
export function changeRecord<T extends object>(
  { folder }: Writer,
  work: (tasks: Task[]) => T,
): T & { problems: Problem[] } {
  return withRecordLock(folder, () => {
    // Found now, a census that cannot be written leaves nothing half done.
    realProjectPath(folder, folder.census);
    const result = work(loadTasks(diskFiles(folder), folder));
    removeLeftovers(folder);
    return { ...result, problems: refreshIndex(folder).problems };
  });
}

/**
 * `changeRecord` for the one task that `choose` picks. Unless the writer adopts it, a task that
 * another agent may be at work on is refused, or warned of where that agent may be the writer.
 */
export function changeTask<T extends object>(
  writer: Writer,
  choose: (tasks: Task[]) => Task,
  work: (task: Task, tasks: Task[]) => T,
): T & { problems: Problem[] } {
  const warnings: Problem[] = [];
  const result = changeRecord(writer, (tasks) => {
    const task = choose(tasks);
    const holder = writer.adopt ? undefined : holderOf(task, writer.by);
    if (holder?.certain) throw takeoverError(task, holder);
    if (holder) warnings.push(takeoverWarning(task, holder));
    return work(task, tasks);
  });
  return { ...result, problems: [...warnings, ...result.problems] };
}

/** The file of a task, refused if an edit could not find its place in it. */
export function editable({ project }: TaskFolder, task: Task): SavedText {
  const saved = readSaved(join(project, task.path), task.path);
  const whole = parseTask(task.path, toLf(saved?.text ?? ""));
  if (saved && !whole.header.fault && !whole.conflict) return saved;
  throw new StoneError(`Cannot change "${task.path}" until it is repaired`, {
    problems: taskProblems([whole]).filter(({ check }) =>
      check === "front-matter" || check === "conflict"
    ),
  });
}

/** Checks an edit, signs it, and gives the step that writes it. A signature is a claim. */
export function prepareEdit(
  { folder, by }: Writer,
  task: Task,
  edit: (text: string) => string,
  { signed = true }: { signed?: boolean } = {},
): (path?: string) => Task {
  const saved = editable(folder, task);
  const edited = edit(saved.text);
  const text = signed
    ? withField(withField(edited, "last_modified_by", by), "updated_at", timestamp())
    : edited;
  refuseDamage(task.path, saved.text, text, encodeText(text, saved.encoding).length);
  realProjectPath(folder, task.path);
  return (path = task.path) => {
    saveFile(folder, fileChange(path, saved, text));
    return parseTask(path, toLf(text), path.startsWith(`${folder.done}/`));
  };
}

/** Writes the edited task at once, and returns it as it then is. */
export function editTask(writer: Writer, task: Task, edit: (text: string) => string): Task {
  return prepareEdit(writer, task, edit)();
}

function refuseDamage(path: string, before: string, after: string, size: number): void {
  if (size > LIMITS.textFileBytes) {
    const limit = formatBytes(LIMITS.textFileBytes);
    throw new StoneError(`Cannot change "${path}": it would pass the limit of ${limit}`, {
      hint: "Close the task, and go on in a new one",
    });
  }
  const headings = (text: string): string[] => stepsOf(linesOf(text)).map(({ title }) => title);
  const kept = headings(after);
  const lost = headings(before).find((title) => !kept.includes(title));
  if (lost === undefined) return;
  throw new StoneError(
    `Cannot change "${path}": a code fence that is never closed would hide the step "${lost}"`,
    { hint: "Close the fence in that file, then run the command again" },
  );
}

/** A kill between writing a temporary file and renaming it leaves one behind. */
function removeLeftovers({ project, name, live, done }: TaskFolder): void {
  for (const folder of [name, live, done].map((path) => join(project, path))) {
    for (const file of listFolder(folder).filter((file) => file.endsWith(".stone-tmp"))) {
      removeFile(join(folder, file));
    }
  }
}
