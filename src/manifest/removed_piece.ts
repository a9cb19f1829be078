// What an archive keeps of a section or a hook entry that was cut out of a file.
import type { Hole } from "../markdown/holes.ts";
import { sha256 } from "../platform/hash.ts";
import type { Locator } from "./manifest.ts";

/** The sections on each side, nearest first, each as a fingerprint, a space and its title. */
export interface Neighbours {
  before: string[];
  after: string[];
}

export interface RemovedPiece {
  path: string;
  locator: Locator;
  /** The section as LF text, or the entry as JSON. */
  text: string;
  /** The title of the section below it. */
  above?: string;
  neighbours?: Neighbours;
  /** The section's heading as LF text, if it stayed in the file and so is not in `text`. */
  heading?: string;
  /** How many sections with the very same text stayed in the file. */
  copies?: number;
  /**
   * A section's place in the text with the hash `hash`, which is the file with every archived
   * section in it. `saved` is its text, where the line ends are not LF.
   */
  origin?: { hash: string; holes: Hole[]; saved?: string };
  /** While the file still has the hash `after`, these splices give its old bytes back. */
  exact: { after: string; splices: { offset: number; drop: number; text: string }[] };
}

/** What it takes to turn `after` back into `before`. */
export function exactUndo(before: string, after: string): RemovedPiece["exact"] {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  let tail = 0;
  while (start < shorter && after[start] === before[start]) start++;
  while (tail < shorter - start && after.at(-1 - tail) === before.at(-1 - tail)) tail++;
  const text = before.slice(start, before.length - tail);
  return {
    after: sha256(after),
    splices: [{ offset: start, drop: after.length - start - tail, text }],
  };
}

/** The file as it was before the cut; undefined if it has changed since. */
export function undoExactly(current: string, { exact }: RemovedPiece): string | undefined {
  if (sha256(current) !== exact.after) return undefined;
  return exact.splices.reduce(
    (all, { offset, drop, text }) => all.slice(0, offset) + text + all.slice(offset + drop),
    current,
  );
}
