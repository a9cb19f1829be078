// Where a section goes back into a file that was edited after the cut: beside its old neighbours.
import { parseMarkdown } from "../markdown/document.ts";
import { type Section, sectionText, splitSections } from "../markdown/sections.ts";
import { lineEndOf, withLineEndsOf } from "../platform/text.ts";
import type { Neighbours, RemovedPiece } from "./removed_piece.ts";
import { bodyMark } from "./section_locator.ts";

/** How many sections an archive names on each side. */
const REACH = 20;
const MARK_LENGTH = 8;
/** Stands for the fingerprint of a neighbour that is known by its title alone. */
const NO_MARK = "?".repeat(MARK_LENGTH);

/** The sections around one of `splitSections(text, depth)`. */
export function neighboursIn(text: string, section: Section, depth: number): Neighbours {
  const sections = splitSections(text, depth);
  const at = sections.findIndex(({ line }) => line === section.line);
  const name = (other: Section): string => `${markOf(text, other)} ${other.title}`;
  return {
    before: sections.slice(Math.max(at - REACH, 0), at).reverse().map(name),
    after: sections.slice(at + 1, at + 1 + REACH).map(name),
  };
}

/** True if the piece stood near a section with this title. */
export function stoodNear({ neighbours, above }: RemovedPiece, title: string): boolean {
  const { before = [], after = [] } = neighbours ?? {};
  return above === title || [...before, ...after].some((name) => titleOf(name) === title);
}

/**
 * The text with the piece beside its nearest neighbour that is still there, and under its old
 * heading where a neighbour gives that. With no neighbour left, what was first comes first and
 * anything else last. `archived` are the other pieces of that file.
 */
export function placeSection(
  text: string,
  piece: RemovedPiece,
  archived: readonly RemovedPiece[],
): string {
  const { section: title, depth = 2, under = "" } = piece.locator;
  const sections = splitSections(text, depth);
  const isBare = (section: Section): boolean => isHeadingAlone(text, section);
  const heading = piece.heading &&
    sections.find((section) => section.title === title && isBare(section));
  if (heading) return putBelow(text, heading, piece.text);
  const content = (piece.heading ?? "") + piece.text;
  const { before, after } = piece.neighbours ?? followersOf(piece, archived);
  const isFirst = title === "" || (piece.neighbours !== undefined && before.length === 0);
  const next = nearest(text, sections, after);
  const previous = nearest(text, sections, before);
  const places = [
    next && { ...next, put: putAbove, isInside: next.section.under === under },
    previous && {
      ...previous,
      put: putBelow,
      isInside: [previous.section.under, previous.section.title].includes(under),
    },
  ].flatMap((place) => place ?? []).sort((a, b) => a.distance - b.distance);
  const place = places.find(({ isInside }) => isInside) ?? places[0];
  if (sections.length > 0 && (title === "" || (isFirst && !place))) {
    return putAbove(text, sections[0], content);
  }
  return place ? place.put(text, place.section, content) : putBelow(text, sections.at(-1), content);
}

/** An older archive names only the section below, whose own archive may name the next. */
function followersOf(piece: RemovedPiece, archived: readonly RemovedPiece[]): Neighbours {
  const titles: string[] = [];
  let title = piece.above;
  while (title !== undefined && !titles.includes(title)) {
    titles.push(title);
    title = archived.find(({ locator }) => locator.section === title)?.above;
  }
  return { before: [], after: titles.map((follower) => `${NO_MARK} ${follower}`) };
}

function nearest(
  text: string,
  sections: readonly Section[],
  names: readonly string[],
): { section: Section; distance: number } | undefined {
  const marks = new Map(sections.map((section) => [section, markOf(text, section)]));
  for (const [distance, name] of names.entries()) {
    const titled = sections.filter(({ title }) => title === titleOf(name));
    const same = sections.filter((section) => name.startsWith(marks.get(section)!));
    const section = titled.find((one) => same.includes(one)) ??
      (same.length === 1 && !isHeadingAlone(text, same[0]) ? same[0] : undefined) ??
      (titled.length === 1 || name.startsWith(NO_MARK) ? titled[0] : undefined);
    if (section) return { section, distance };
  }
  return undefined;
}

function isHeadingAlone(text: string, { line, ranges }: Section): boolean {
  const heading = parseMarkdown(text).headings.find((one) => one.line === line);
  return heading !== undefined && text.slice(heading.end, ranges.at(-1)![1]).trim() === "";
}

function putAbove(text: string, { ranges: [[start]] }: Section, content: string): string {
  return text.slice(0, start) + withLineEndsOf(text, `${content.trimEnd()}\n\n`) +
    text.slice(start);
}

/** Right after the section's own text, and so above the blocks that follow it. */
function putBelow(text: string, section: Section | undefined, content: string): string {
  const eol = lineEndOf(text);
  const end = text.slice(0, section?.ranges.at(-1)?.[1]).trimEnd().length;
  const [, spaces, rest] = /^([ \t]*)(?:\r\n|\r|\n)?([^]*)$/.exec(text.slice(end))!;
  const above = end === 0 ? "" : text.slice(0, end) + spaces + eol + eol;
  const gap = /^[^\r\n]/.test(rest) ? eol : "";
  return above + withLineEndsOf(text, `${content.trimEnd()}\n`) + gap + rest;
}

function markOf(text: string, section: Section): string {
  return bodyMark(sectionText(text, section)).slice(0, MARK_LENGTH);
}

function titleOf(name: string): string {
  return name.slice(MARK_LENGTH + 1);
}
