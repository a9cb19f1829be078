// Mends ids that two clones gave out twice.
import { groupBy } from "../platform/data.ts";
import type { Problem } from "../platform/errors.ts";
import { escapeRegExp, splitLines } from "../platform/text.ts";
import type { TaskFolder } from "./folder.ts";
import { withField } from "./header.ts";
import { newName, nextNumber, slugIn, withIdLock } from "./ids.ts";
import { refuseTaken } from "./lifecycle.ts";
import { findTask, TAG } from "./lookup.ts";
import { holderOf } from "./takeover.ts";
import { loadTasks, type Task } from "./task.ts";
import { diskFiles } from "./task_files.ts";
import { parseTime } from "./times.ts";
import { moveFile } from "./work_tree.ts";
import { changeRecord, prepareEdit, type Writer } from "./write.ts";

export interface Renumbering {
  old_id: string;
  id: string;
  old_path: string;
  path: string;
  /** Each `path:line` in the record that cites the old id. Only a reader can tell which it means. */
  mentions: string[];
}

/** Gives a new id to the named task; by default, to each that shares one with an older task. */
export function renumber(
  writer: Writer,
  name: string | undefined,
  dryRun: boolean,
): { renumbered: Renumbering[]; problems: Problem[] } {
  const { folder } = writer;
  const work = (tasks: Task[]): { renumbered: Renumbering[] } => {
    const chosen = name === undefined ? youngerDuplicates(tasks) : [findTask(tasks, name)];
    const first = nextNumber(folder, tasks);
    const moves = chosen.map((task, index) => {
      const { id, file } = newName(folder, first + index, slugIn(task.name));
      const path = `${task.closed ? folder.done : folder.live}/${file}`;
      refuseTaken(folder, path);
      // A new id must not take the task from an agent that is at work on it.
      const signed = !holderOf(task, writer.by);
      const write = prepareEdit(writer, task, (text) => withField(text, "id", id), { signed });
      return { write, old_id: task.id, id, old_path: task.path, path };
    });
    // The name changes first: after a kill the ids still collide, so a second run finishes the job.
    for (const { write, old_path: from, path } of dryRun ? [] : moves) {
      moveFile(folder, from, path);
      write(path);
    }
    return {
      renumbered: moves.map(({ write: _, ...move }) => ({
        ...move,
        mentions: mentionsOf(folder, move.old_id),
      })),
    };
  };
  if (dryRun) return { ...work(loadTasks(diskFiles(folder), folder)), problems: [] };
  return withIdLock(folder, () => changeRecord(writer, work));
}

function youngerDuplicates(tasks: readonly Task[]): Task[] {
  const created = ({ fields }: Task): number =>
    parseTime(fields.created_at) ?? Number.MAX_SAFE_INTEGER;
  return [...groupBy(tasks.filter(({ fields }) => fields.id), ({ id }) => id).values()]
    .flatMap((sharing) =>
      sharing.sort((a, b) => created(a) - created(b) || +b.closed - +a.closed).slice(1)
    );
}

function mentionsOf(folder: TaskFolder, id: string): string[] {
  const files = diskFiles(folder);
  const cites = new RegExp(`^(?!\\s*id\\s*:).*(?<![\\w-])${escapeRegExp(id)}(?!\\w|-${TAG}\\b)`);
  const texts = loadTasks(files, folder).map(({ path, text }) => [path, text]);
  try {
    texts.unshift([folder.context, files.read(folder.context) ?? ""]);
  } catch {
    // A context that cannot be read is reported by `resume`; the ids are mended all the same.
  }
  return texts.flatMap(([path, text]) =>
    splitLines(text).flatMap((line, index) => cites.test(line) ? [`${path}:${index + 1}`] : [])
  );
}
