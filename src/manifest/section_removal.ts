// Cuts an adopted section out of its file's text, and puts it back.
import { sectionText, splitSections } from "../markdown/sections.ts";
import { lineEndOf, toLf, withLineEndsOf } from "../platform/text.ts";
import { locateIn } from "./adopted.ts";
import type { Locator } from "./manifest.ts";
import { exactUndo, type RemovedPiece, undoExactly } from "./removed_piece.ts";

/** The text without the section, and what to archive; undefined if it is not there. Writes nothing. */
export function cutSection(
  _root: string,
  path: string,
  text: string,
  locator: Locator,
): { after: string; piece: RemovedPiece } | undefined {
  const found = locateIn(text, path, locator);
  if (found?.type !== "section") return undefined;
  const after = editSections(text, path, [{ locator }]);
  const { section } = found;
  const above = splitSections(text, locator.depth ?? 2).find(({ line }) => line > section.line);
  const exact = exactUndo(text, after);
  return {
    after,
    piece: { path, locator, text: toLf(sectionText(text, section)), above: above?.title, exact },
  };
}

/** Cuts several sections at once, or puts an edit's `text` in the place of its section. */
export function editSections(
  text: string,
  path: string,
  edits: readonly { locator: Locator; text?: string }[],
): string {
  const splices = edits.flatMap((edit) => {
    const found = locateIn(text, path, edit.locator);
    const put = edit.text === undefined ? "" : withLineEndsOf(text, `${edit.text.trimEnd()}\n\n`);
    return found?.type !== "section"
      ? []
      : found.section.ranges.map(([start, end], index) => ({ start, end, put: index ? "" : put }));
  });
  return splices.sort((a, b) => b.start - a.start)
    .reduce((all, { start, end, put }) => all.slice(0, start) + put + all.slice(end), text);
}

/** The text with the section back in it; the same text if it is there. Writes nothing. */
export function restoreSection(_root: string, current: string, piece: RemovedPiece): string {
  const { path, locator, text, above } = piece;
  const undone = undoExactly(current, piece);
  if (undone !== undefined) return undone;
  if (locateIn(current, path, locator)?.content.trim() === text.trim()) return current;
  const eol = lineEndOf(current);
  const section = withLineEndsOf(current, `${text.trimEnd()}\n`);
  const sections = splitSections(current, locator.depth ?? 2);
  const below = sections.find(({ title }) => title === above);
  if (below) {
    return current.slice(0, below.ranges[0][0]) + section + eol + current.slice(below.ranges[0][0]);
  }
  // After the user's last text, and so above the blocks that follow it.
  const end =
    current.slice(0, sections.at(-1)?.ranges.at(-1)?.[1] ?? current.length).trimEnd().length;
  const rest = current.slice(end).replace(/^[ \t]*(?:\r\n|\r|\n)/, "");
  return (end === 0 ? "" : current.slice(0, end) + eol + eol) + section + rest;
}
