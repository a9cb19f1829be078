import { createSHA256 } from "hash-wasm";
import { compareText } from "./text.ts";

// Not `node:crypto`, whose import costs more than most commands, nor JavaScript, which is slow
// while it is cold.
const hasher = await createSHA256();
// The library would encode text with Node's `Buffer`, which is slower.
const encoder = new TextEncoder();

/** Lower-case hex SHA-256. */
export function sha256(data: string | Uint8Array): string {
  return hasher.init().update(typeof data === "string" ? encoder.encode(data) : data).digest("hex");
}

/** `sha256` of a file's bytes, which are read in parts, so that its size costs no memory. */
export function sha256OfFile(path: string): string {
  const file = Deno.openSync(path);
  try {
    const part = new Uint8Array(64 * 1024);
    hasher.init();
    for (let size; (size = file.readSync(part)) !== null;) hasher.update(part.subarray(0, size));
    return hasher.digest("hex");
  } finally {
    file.close();
  }
}

/** The manifest's hash: `path NUL content NUL` for each file, in path order. */
export function hashFiles(files: readonly { path: string; content: string }[]): string {
  return sha256(
    files.toSorted((a, b) => compareText(a.path, b.path))
      .map(({ path, content }) => `${path}\0${content}\0`).join(""),
  );
}
