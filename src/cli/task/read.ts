import { join } from "node:path";
import { hasErrors } from "../../platform/errors.ts";
import { compareText, plural } from "../../platform/text.ts";
import { detailsOf, summaryOf } from "../../tasks/describe.ts";
import { requireTaskFolder } from "../../tasks/folder.ts";
import { checkFolder, readerProblems, refreshIndex } from "../../tasks/index.ts";
import { chooseTask } from "../../tasks/lookup.ts";
import { isActive, loadTasks, type Task } from "../../tasks/task.ts";
import { diskFiles } from "../../tasks/task_files.ts";
import { oneLine } from "../../tasks/values.ts";
import { print, printJson, table } from "../../ui/terminal.ts";
import { exitWith } from "../_command.ts";
import { noteProblems } from "../_problems.ts";
import type { Flags } from "./_shared.ts";

const ORDER = ["in-progress", "todo", "blocked", "paused"];

export function runIndex({ root, json, check }: Flags & { check?: boolean }): void {
  const folder = requireTaskFolder(root);
  const { tasks, problems, census } = check ? checkFolder(folder) : refreshIndex(folder);
  if (check && hasErrors(problems)) exitWith(1);
  const path = join(folder.project, folder.census);
  const written = !check && census !== "current";
  const done = tasks.filter(({ closed }) => closed).length;
  const live = tasks.length - done;
  const active = tasks.filter(isActive).length;
  if (json) {
    return printJson({
      ok: !hasErrors(problems),
      path,
      written,
      live,
      in_progress: active,
      done,
      problems,
    });
  }
  noteProblems(problems);
  if (check) return;
  const errors = problems.filter(({ level }) => level === "error").length;
  print(written ? `stele: wrote ${path}` : `stele: ${path} already current`);
  print(`stele: ${live} live task(s), ${active} in-progress, ${done} done`);
  if (problems.length > 0) {
    print(`stele: ${plural(errors, "error")}, ${plural(problems.length - errors, "warning")}`);
  }
  if (census === "conflicted") print("stele: that settles its merge conflict: `git add` it");
}

export function runList(
  { root, json, all, status }: Flags & { all?: boolean; status?: string },
): void {
  const folder = requireTaskFolder(root);
  const place = (task: Task): number => task.closed ? ORDER.length : ORDER.indexOf(task.status);
  const everything = loadTasks(diskFiles(folder), folder);
  const tasks = everything.filter((task) => status ? task.status === status : all || !task.closed)
    .sort((a, b) => place(a) - place(b) || compareText(a.name, b.name));
  noteProblems(readerProblems(folder, everything));
  if (json) return printJson({ tasks: tasks.map(summaryOf) });
  if (tasks.length === 0) return print(status ? `No task is ${status}.` : "No live task.");
  const rows = tasks.map(({ id, status, open, fields, title }) =>
    [id, status || "?", open.map(({ number }) => number).join(", "), fields.updated_at ?? "", title]
      .map(oneLine)
  );
  print(table(["ID", "STATUS", "OPEN STEPS", "UPDATED", "TITLE"], rows));
}

export function runShow(name: string | undefined, { root, json }: Flags): void {
  const folder = requireTaskFolder(root);
  const files = diskFiles(folder);
  const task = chooseTask(loadTasks(files, folder), name);
  const text = files.read(task.path) ?? "";
  noteProblems(readerProblems(folder, [task]));
  if (json) printJson(detailsOf(task, text));
  else print(text.trimEnd());
}
