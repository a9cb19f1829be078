import { join } from "node:path";
import { applyChanges, type FileChange } from "../core/file_change.ts";
import { type RepoFiles, workTreeFiles } from "../core/layout.ts";
import { toLf } from "../platform/text.ts";
import { realProjectPath, type TaskFolder } from "./folder.ts";

const BUFFER = new Uint8Array(256 * 1024);
const HEADER = /^---\n(?:[^\n]*\n)*?---\n/;
const decoder = new TextDecoder();

/** The files of the project that holds the task folder. */
export function diskFiles({ project, done }: TaskFolder): RepoFiles {
  const files = workTreeFiles(project);
  return {
    list: files.list,
    read: (path) =>
      (path.startsWith(`${done}/`) && plainText(`${project}/${path}`)) || files.read(path),
  };
}

/**
 * A closed task of usual size with a clean UTF-8 header, from one read, since there are thousands.
 * Its body is only searched for conflicts, so a stray byte there does no harm.
 */
function plainText(path: string): string | undefined {
  try {
    const file = Deno.openSync(path);
    try {
      const size = file.readSync(BUFFER) ?? 0;
      const text = toLf(decoder.decode(BUFFER.subarray(0, size)));
      const header = HEADER.exec(text)?.[0];
      return size < BUFFER.length && header && !header.includes("\ufffd") ? text : undefined;
    } finally {
      file.close();
    }
  } catch {
    return undefined;
  }
}

/** Writes a file of the record, whose path is from the project's folder, under the record's lock. */
export function saveFile(folder: TaskFolder, change: FileChange): void {
  // A link may lead out of the record, as long as it stays in the repo.
  const path = realProjectPath(folder, change.path);
  applyChanges(join(folder.project, folder.name), [{ ...change, path }], { anywhere: true });
}
