import { type RepoFiles, workTreeFiles } from "../core/layout.ts";
import { readText } from "../platform/files.ts";
import { toLf } from "../platform/text.ts";
import type { TaskFolder } from "./folder.ts";

export interface TaskFiles extends RepoFiles {
  /** The start of a file, up to the end of its front matter at least. */
  readHeader?(path: string): string | undefined;
}

const CHUNK = new Uint8Array(4096);
const CLOSED_HEADER = /^---\n(?:[^\n]*\n)*?---\n/;
const decoder = new TextDecoder();

export function diskFiles({ project }: TaskFolder): TaskFiles {
  // Paths are joined by hand, since this runs once for each of thousands of files.
  const read = (path: string): string | undefined => readText(`${project}/${path}`, path);
  return {
    list: workTreeFiles(project).list,
    read,
    readHeader: (path) => plainHeader(`${project}/${path}`) ?? read(path),
  };
}

/** The front matter of a usual UTF-8 file, from one read. Any other takes the checked route. */
function plainHeader(path: string): string | undefined {
  try {
    const file = Deno.openSync(path);
    try {
      const start = toLf(decoder.decode(CHUNK.subarray(0, file.readSync(CHUNK) ?? 0)));
      const header = CLOSED_HEADER.exec(start)?.[0];
      return header?.includes("\ufffd") ? undefined : header;
    } finally {
      file.close();
    }
  } catch {
    return undefined;
  }
}
