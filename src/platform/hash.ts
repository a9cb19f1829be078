import { createSHA256 } from "hash-wasm";
import { compareText } from "./text.ts";

// Not `node:crypto`, whose import costs more than most commands, nor JavaScript, which is slow
// while it is cold.
const hasher = await createSHA256();

/** Lower-case hex SHA-256. */
export function sha256(data: string | Uint8Array): string {
  return hasher.init().update(data).digest("hex");
}

/** The manifest's hash: `path NUL content NUL` for each file, in path order. */
export function hashFiles(files: readonly { path: string; content: string }[]): string {
  return sha256(
    files.toSorted((a, b) => compareText(a.path, b.path))
      .map(({ path, content }) => `${path}\0${content}\0`).join(""),
  );
}
