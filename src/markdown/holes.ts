// Cuts runs of lines out of Markdown so that the text around them does not fuse, and undoes that.
import { lineEndOf } from "../platform/text.ts";

export interface Hole {
  /** Offsets into the whole text. */
  start: number;
  end: number;
  /** What keeps the text below it apart from whatever comes to stand above. */
  guard?: "blank" | "comment";
  /** It ends the text, so a blank line that is left at the end goes with it. */
  last?: true;
}

/** A run of the whole text that is still there, and its offset in what is left. */
export interface Kept {
  start: number;
  end: number;
  at: number;
}

/** The hole for the lines from `start` to `end`. */
export function holeIn(whole: string, start: number, end: number): Hole {
  if (end === whole.length) return { start, end, last: true };
  const below = whole.slice(end, end + 1000);
  // An indented line would join a list above it, and a line of text would join a paragraph.
  if (/^(?:[ \t]*[\r\n])*[ \t]+\S/.test(below)) return { start, end, guard: "comment" };
  return /^(?:$|[\s#@]|<!--)/.test(below) ? { start, end } : { start, end, guard: "blank" };
}

/** The text without the holes, which must not overlap. `put` gives what takes a hole's place. */
export function carve<T extends Hole>(
  whole: string,
  holes: readonly T[],
  put: (hole: T) => string = () => "",
): string {
  const sorted = holes.toSorted((a, b) => a.start - b.start);
  let left = whole.slice(0, sorted[0]?.start);
  sorted.forEach((hole, index) => {
    const below = whole.slice(hole.end, sorted[index + 1]?.start);
    left += put(hole);
    if (below !== "") left += filler(left, hole) + below;
  });
  const eol = lineEndOf(left);
  return sorted.at(-1)?.last && left.endsWith(eol + eol) ? left.slice(0, -eol.length) : left;
}

/** Undoes `carve`, given each hole's text. Only a hash can tell whether `left` has changed since. */
export function refill(
  left: string,
  holes: readonly (Hole & { text: string })[],
): { whole: string; kept: Kept[] } {
  const kept: Kept[] = [];
  let whole = "";
  let at = 0;
  let previous: Hole | undefined;
  for (const hole of [...holes.toSorted((a, b) => a.start - b.start), undefined]) {
    if (hole?.start !== whole.length) {
      if (previous) at += filler(left.slice(0, at), previous).length;
      const length = hole ? hole.start - whole.length : left.length - at;
      // Only the last run can be short, by the blank line that went with the last hole.
      const run = left.slice(at, at + length).padEnd(length, lineEndOf(left));
      kept.push({ start: whole.length, end: whole.length + run.length, at });
      whole += run;
      at += run.length;
    }
    whole += hole?.text ?? "";
    previous = hole;
  }
  return { whole, kept };
}

function filler(above: string, { guard }: Hole): string {
  if (guard === undefined || above.trim() === "") return "";
  const eol = lineEndOf(above);
  if (guard === "comment") return `<!-- -->${eol}${eol}`;
  return above.endsWith(eol + eol) ? "" : eol;
}
