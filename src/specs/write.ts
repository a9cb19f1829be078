import { isFile, removeFile, writeAtomic, writeText } from "../platform/files.ts";
import { resolveInside } from "../platform/paths.ts";

/** A file's new LF text; undefined removes it. */
export interface FileEdit {
  path: string;
  text: string | undefined;
}

/** Writes each file in order. If one cannot be written, those before it are put back. */
export function writeEdits(root: string, edits: readonly FileEdit[]): void {
  const targets = edits.map(({ path }) => resolveInside(root, path));
  const undo: (() => void)[] = [];
  try {
    for (const [index, { text }] of edits.entries()) {
      const target = targets[index];
      const old = isFile(target) ? Deno.readFileSync(target) : undefined;
      if (text === undefined) removeFile(target);
      else writeText(target, text);
      undo.unshift(() => old ? writeAtomic(target, old) : removeFile(target));
    }
  } catch (error) {
    for (const step of undo) step();
    throw error;
  }
}
