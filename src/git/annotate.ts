// Adds `Key: value` lines to a commit: in its message, or in a note beside it.
import { git } from "./run.ts";

/** Edits a message file in place. A trailer takes the place of one with the same key. */
export function setTrailers(root: string, messageFile: string, lines: readonly string[]): void {
  const placing = ["--no-divider", "--where=end", "--if-exists=replace", "--if-missing=add"];
  const trailers = lines.map((line) => `--trailer=${line}`);
  git(root, ["interpret-trailers", "--in-place", ...placing, ...trailers, messageFile]);
}

/** Adds to the note that the checked-out commit has under `notesRef`. */
export function appendNote(root: string, notesRef: string, lines: readonly string[]): void {
  git(root, ["notes", `--ref=${notesRef}`, "append", "-m", lines.join("\n"), "HEAD"]);
}
