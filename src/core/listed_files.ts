import { isFolder } from "../platform/files.ts";
import { compareText, toLf } from "../platform/text.ts";
import { type RepoFiles, workTreeFiles } from "./layout.ts";

const SMALL_BYTES = 64 * 1024;

/**
 * The work tree, for a command that lists folders and then reads hundreds of small files in them.
 * The listing has already said which are regular files, so those need no `stat`. Whatever is not
 * small and plain UTF-8 goes the usual way, with its limits and messages.
 */
export function listedFiles(root: string): RepoFiles {
  const usual = workTreeFiles(root);
  const regular = new Set<string>();
  const buffer = new Uint8Array(SMALL_BYTES);
  const decoder = new TextDecoder();
  const readSmall = (path: string): string | undefined => {
    let file: Deno.FsFile | undefined;
    try {
      file = Deno.openSync(`${root}/${path}`);
      const size = file.readSync(buffer) ?? 0;
      const text = decoder.decode(buffer.subarray(0, size));
      const isWhole = file.readSync(buffer) === null;
      return isWhole && !text.includes("\ufffd") && !text.includes("\0") ? toLf(text) : undefined;
    } catch {
      return undefined;
    } finally {
      file?.close();
    }
  };
  return {
    read: (path) => (regular.has(path) ? readSmall(path) : undefined) ?? usual.read(path),
    list(folder): string[] {
      if (!isFolder(`${root}/${folder}`)) return [];
      return Array.from(Deno.readDirSync(`${root}/${folder}`), ({ name, isFile }) => {
        if (isFile) regular.add(`${folder}/${name}`);
        return name;
      }).sort(compareText);
    },
  };
}
