// `tasks.require_open_step`: the intent is written down before the files change.
import { dirname, join } from "node:path";
import { HOME } from "../core/layout.ts";
import { relativeInside } from "../platform/paths.ts";
import { findTaskFolder } from "../tasks/folder.ts";
import { hasOpenStep } from "../tasks/task.ts";
import { diskFiles } from "../tasks/task_files.ts";
import { ignoredPaths, type JudgedPath } from "./judged_paths.ts";

/** The denial, if one of the targets lies under a task record that has no open step. */
export async function missingStep(
  tree: string,
  targets: readonly JudgedPath[],
): Promise<string | undefined> {
  const isOpen = new Map<string, boolean>();
  // The record and the config stay free, so that either can be mended.
  const paths = targets.filter(({ path, nominal }) => {
    const folder = findTaskFolder(dirname(join(tree, path)));
    if (!folder || nominal || path.startsWith(`${HOME}/`)) return false;
    const record = join(folder.project, folder.name);
    if (relativeInside(record, join(tree, path)) !== undefined) return false;
    if (!isOpen.has(record)) isOpen.set(record, hasOpenStep(diskFiles(folder), folder));
    return !isOpen.get(record);
  }).map(({ path }) => path);
  if (paths.length === 0) return undefined;
  const ignored = await ignoredPaths(tree, paths);
  const path = paths.find((candidate) => !ignored.has(candidate));
  return path && `Blocked: ${path} may change only while a step is open (tasks.require_open_step).
Run \`stone task step open "<title>" --intent … --files … --done-when …\`, then try again.
If no task is active, first run \`stone task new "<title>" --start\`.`;
}
