// Splits an instruction file into the user's own sections.
import { type MarkdownDocument, parseMarkdown } from "./document.ts";
import { type MarkdownLine, markdownLines } from "./lines.ts";
import { markedLines } from "./markers.ts";
import { lineOf } from "./spans.ts";

/** A run of an instruction file that is the user's own, from one heading to the next. */
export interface Section {
  /** Empty for the text above the first heading. */
  title: string;
  /** Which of the sections with this title it is, from 1. */
  nth: number;
  /** The title of the nearest higher heading above it; empty if there is none. */
  under: string;
  line: number;
  /** Its offsets. There are several where a managed block or an import lies inside it. */
  ranges: [start: number, end: number][];
}

interface Layout {
  lines: MarkdownLine[];
  /** By index, whether a line belongs to no section. */
  foreign: Uint8Array;
  sections: Map<number, readonly Section[]>;
}

const IMPORT = /^\s*@[\w./~-]+\.\w+\s*$/;
const layouts = new WeakMap<MarkdownDocument, Layout>();

/**
 * Splits Markdown at its headings down to `depth`. Front matter, `@file` imports, sections that are
 * commented out, and the markers and blocks of any tool belong to no section.
 */
export function splitSections(text: string, depth: number): readonly Section[] {
  const layout = layoutOf(text);
  if (!layout.sections.has(depth)) layout.sections.set(depth, split(layout, depth, text.length));
  return layout.sections.get(depth)!;
}

/** The heading level at which a file has its topics: the first one that it uses twice. */
export function topicDepth(text: string): number {
  const { lines, foreign } = layoutOf(text);
  const levels = lines.flatMap((line, index) => foreign[index] ? [] : levelOf(line, lines) ?? []);
  const repeated = [1, 2, 3, 4].find((depth) => levels.indexOf(depth) < levels.lastIndexOf(depth));
  return Math.max(repeated ?? 2, 2);
}

export function sectionText(text: string, { ranges }: Section): string {
  return ranges.map(([start, end]) => text.slice(start, end)).join("");
}

function split({ lines, foreign }: Layout, depth: number, length: number): Section[] {
  const sections: Section[] = [{ title: "", nth: 1, under: "", line: 1, ranges: [] }];
  const counts = new Map([["", 1]]);
  const titles: string[] = [];
  lines.forEach((line, index) => {
    if (foreign[index]) return;
    const level = levelOf(line, lines);
    if (level !== undefined && level <= depth) {
      const { title } = line.heading!;
      const nth = (counts.get(title) ?? 0) + 1;
      counts.set(title, nth);
      titles.length = level - 1;
      const under = titles.findLast((higher) => higher !== undefined) ?? "";
      titles.push(title);
      sections.push({ title, nth, under, line: line.number, ranges: [] });
    }
    const { ranges } = sections.at(-1)!;
    const end = lines[index + 1]?.offset ?? length;
    const last = ranges.at(-1);
    if (last?.[1] === line.offset) last[1] = end;
    else if (line.text.trim() !== "") ranges.push([line.offset, end]);
  });
  return sections.filter(({ ranges }) => ranges.length > 0);
}

/**
 * The level of a heading that can start a section. Prose with `---` right below it is a heading to
 * CommonMark, but was meant as one only where it is a single line of words.
 */
function levelOf(
  { heading, number }: MarkdownLine,
  lines: readonly MarkdownLine[],
): number | undefined {
  if (!heading || heading.nested) return undefined;
  const isTitle = !heading.underlined ||
    (/^[\p{L}\d].*$/u.test(heading.title) && lines[number].text.trim().length >= 3);
  return isTitle ? heading.level : undefined;
}

function layoutOf(text: string): Layout {
  const document = parseMarkdown(text);
  if (!layouts.has(document)) {
    const lines = markdownLines(text, "closed");
    layouts.set(document, { lines, foreign: foreignLines(document, lines), sections: new Map() });
  }
  return layouts.get(document)!;
}

function foreignLines(document: MarkdownDocument, lines: readonly MarkdownLine[]): Uint8Array {
  const { text, frontMatter, htmlBlocks, lineStarts } = document;
  const foreign = new Uint8Array(lines.length);
  const commentedOut = htmlBlocks.filter(({ start, end }) => {
    const html = text.slice(start, end);
    return html.trimStart().startsWith("<!--") && /(?:^|<!--) {0,3}#{1,6}[ \t]/m.test(html);
  });
  for (const { line, end } of frontMatter ? [frontMatter, ...commentedOut] : commentedOut) {
    foreign.fill(1, line - 1, lineOf(lineStarts, end - 1));
  }
  // How many headings and how many lines of text lie above each line.
  const above = [{ headings: 0, filled: 0 }];
  lines.forEach((line, index) => {
    if (!line.fenced && IMPORT.test(line.text)) foreign[index] = 1;
    const { headings, filled } = above[index];
    above.push({
      headings: headings + (line.heading ? 1 : 0),
      filled: filled + (line.text.trim() === "" ? 0 : 1),
    });
  });
  for (const { first, last, managed } of markedLines(lines)) {
    if (managed) {
      // The blank line above a block came with it.
      const isSetOff = first < last && lines[first - 1]?.text.trim() === "";
      foreign.fill(1, isSetOff ? first - 1 : first, last + 1);
    } else if (
      above[last].headings > above[first].headings || above[last].filled === above[first + 1].filled
    ) {
      // No one section holds both tags.
      foreign[first] = foreign[last] = 1;
    }
  }
  return foreign;
}
