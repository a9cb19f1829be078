// What an archive keeps of whole files: small ones in itself, and large ones as copies beside it.
import { basename, join } from "node:path";
import type { FileChange } from "../core/file_change.ts";
import { StoneError } from "../platform/errors.ts";
import { isFile } from "../platform/files.ts";
import { sha256, sha256OfFile } from "../platform/hash.ts";
import { ownPath, resolveInside } from "../platform/paths.ts";
import { attempt, type Content, ownStat } from "../platform/staged_file.ts";

/** How many bytes of files one archive holds in itself. */
const INLINE_BYTES = 512 * 1024;

/** A whole file. It has one of `text`, `base64`, `sha256` and `link`. */
export interface RemovedFile {
  path: string;
  text?: string;
  /** Its bytes, if they are not UTF-8. */
  base64?: string;
  /** The hash of its bytes, which is also the name of its copy in the archive's folder. */
  sha256?: string;
  /** The target of a symlink. */
  link?: string;
  mode?: number;
}

/** The files and symlinks at `paths`, as an archive keeps them. Memory does not grow with size. */
export function describeFiles(root: string, paths: readonly string[]): RemovedFile[] {
  let room = INLINE_BYTES;
  return paths.map((path) =>
    attempt("read", path, () => {
      const target = ownPath(root, path);
      const info = Deno.lstatSync(target);
      if (info.isSymlink) return { path, link: Deno.readLinkSync(target) };
      const mode = (info.mode ?? 0o644) & 0o777;
      if (info.size > room) return { path, mode, sha256: sha256OfFile(target) };
      room -= info.size;
      return { path, mode, ...inline(Deno.readFileSync(target)) };
    })
  );
}

/** The changes that copy the large ones of `files` into the folder `store`. */
export function planCopies(
  root: string,
  files: readonly RemovedFile[],
  store: string,
): FileChange[] {
  const copies = files.flatMap(({ path, sha256: name }): FileChange[] => {
    const content = { copyOf: ownPath(root, path) };
    return name ? [{ path: `${store}/${name}`, action: "create", content }] : [];
  });
  // Git must not convert their line ends.
  const attributes = `${store}/.gitattributes`;
  return copies.length > 0
    ? [{ path: attributes, action: "create", after: "* -text\n" }, ...copies]
    : [];
}

/** What to write to bring a file back. Throws if its copy in `store` is missing or has changed. */
export function contentOf(root: string, file: RemovedFile, store: string): Content {
  const { path, text = "", base64, sha256: name, link } = file;
  if (link !== undefined) return { link };
  if (name === undefined) {
    return { bytes: base64 === undefined ? new TextEncoder().encode(text) : fromBase64(base64) };
  }
  const copyOf = resolveInside(root, join(store, name));
  if (isFile(copyOf) && sha256OfFile(copyOf) === name) return { copyOf };
  const fault = isFile(copyOf) ? "has changed" : "is missing";
  throw new StoneError(`Cannot restore "${path}": its copy "${store}/${name}" ${fault}`, {
    hint: "Bring that file back from git",
  });
}

/** True if what is at `path` itself is, to the byte, the `content` that `contentOf` gave. */
export function holds(root: string, path: string, content: Content): boolean {
  const target = ownPath(root, path);
  const info = ownStat(target);
  if ("link" in content) {
    return info?.isSymlink === true && Deno.readLinkSync(target) === content.link;
  }
  const hash = "bytes" in content ? sha256(content.bytes) : basename(content.copyOf);
  return info?.isFile === true && sha256OfFile(target) === hash;
}

function inline(bytes: Uint8Array): Pick<RemovedFile, "text" | "base64"> {
  try {
    return { text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    return { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
  }
}

function fromBase64(base64: string): Uint8Array {
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}
