import { sha256 as digest } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { compareText } from "./text.ts";

/** Lower-case hex SHA-256. Not `node:crypto`, whose import costs more than most commands. */
export function sha256(data: string | Uint8Array): string {
  return bytesToHex(digest(typeof data === "string" ? new TextEncoder().encode(data) : data));
}

/** The manifest's hash: `path NUL content NUL` for each file, in path order. */
export function hashFiles(files: readonly { path: string; content: string }[]): string {
  return sha256(
    files.toSorted((a, b) => compareText(a.path, b.path))
      .map(({ path, content }) => `${path}\0${content}\0`).join(""),
  );
}
