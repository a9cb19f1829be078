import { join } from "node:path";
import { applyChanges, type FileChange, fileChange } from "../core/file_change.ts";
import { HOME, ignoredFolder } from "../core/layout.ts";
import { now } from "../platform/clock.ts";
import { exists, writeAtomic } from "../platform/files.ts";
import { resolveInside } from "../platform/paths.ts";
import { JOURNAL_PATH, journalText } from "./journal.ts";
import type { RenderPlan } from "./plan.ts";

export interface Backup {
  path: string;
  /** The copy of the file as it was. */
  saved_as: string;
}

/** Writes the journal, then each change in order, and then drops the journal. */
export function applyRender(root: string, { changes, journal, manifest }: RenderPlan): void {
  const start = fileChange(JOURNAL_PATH, undefined, journalText(journal, manifest));
  const end: FileChange = { path: JOURNAL_PATH, action: "remove" };
  applyChanges(root, changes.length > 0 ? [start, ...changes, end] : [end]);
}

/** Copies files that are about to lose a person's text to a folder that git ignores. */
export function saveDiscarded(root: string, paths: readonly string[]): Backup[] {
  const stamp = now().toISOString().replace(/[-:]|\..*/g, "").replace("T", "-");
  return [...new Set(paths)].map((path) => {
    const folder = ignoredFolder(root, "discarded");
    // A flat name with its own ending, so that no harness loads the copy.
    const base = `${stamp}-${path.replace(/^\./, "").replaceAll("/", "-")}`;
    let name = `${base}.saved`;
    for (let copy = 2; exists(join(folder, name)); copy++) name = `${base}.${copy}.saved`;
    writeAtomic(join(folder, name), Deno.readFileSync(resolveInside(root, path)));
    return { path, saved_as: `${HOME}/discarded/${name}` };
  });
}
