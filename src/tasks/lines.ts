// Line-wise reading and editing, so that an edit leaves every other byte as it was.
import { isUnterminated } from "../markdown/blocks.ts";
import type { MarkdownLine } from "../markdown/lines.ts";
import { lineEndOf, splitLines } from "../platform/text.ts";

/** Puts `added` in place of `count` lines from the index `start`, with the line ends found there. */
export function spliceLines(
  text: string,
  start: number,
  count: number,
  added: readonly string[],
): string {
  const lines = splitLines(text);
  const near = lines[count > 0 ? start : start - 1] ?? "";
  const end = lineEndOf(near === "" || isUnterminated(near) ? text : near);
  const before = lines.slice(0, start).join("");
  return before + (isUnterminated(before) ? end : "") + added.map((line) => line + end).join("") +
    lines.slice(start + count).join("");
}

/** The index after the last line from `start` to `end` that is not blank. */
export function contentEnd(lines: readonly MarkdownLine[], start: number, end: number): number {
  while (end > start && isBlank(lines[end - 1])) end--;
  return end;
}

export const isBlank = ({ text }: MarkdownLine): boolean => text.trim() === "";
export const indentOf = (line: string): number => line.length - line.trimStart().length;
