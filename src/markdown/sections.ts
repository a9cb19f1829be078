import { headingOf, type MarkdownLine, markdownLines } from "./lines.ts";

/** A run of an instruction file that is the user's own, from one heading to the next. */
export interface Section {
  /** Empty for the text above the first heading. */
  title: string;
  /** Which of the sections with this title it is, from 1. */
  nth: number;
  line: number;
  /** Its offsets. There are several where a managed block or an import lies inside it. */
  ranges: [start: number, end: number][];
}

/**
 * Splits Markdown at its headings down to `depth`. Front matter, `@file` imports and the blocks
 * that any tool manages belong to no section.
 */
export function splitSections(text: string, depth: number): Section[] {
  const lines = markdownLines(text);
  const foreign = foreignLines(lines);
  const sections: Section[] = [{ title: "", nth: 1, line: 1, ranges: [] }];
  lines.forEach((line, index) => {
    if (foreign.has(index)) return;
    const heading = anyHeading(lines, index);
    if (heading && heading.level <= depth) {
      const nth = sections.filter(({ title }) => title === heading.title).length + 1;
      sections.push({ title: heading.title, nth, line: line.number, ranges: [] });
    }
    const { ranges } = sections.at(-1)!;
    const end = lines[index + 1]?.offset ?? text.length;
    const last = ranges.at(-1);
    if (last?.[1] === line.offset) last[1] = end;
    else if (line.text.trim() !== "") ranges.push([line.offset, end]);
  });
  return sections.filter(({ ranges }) => ranges.length > 0);
}

/** The heading level at which a file has its topics: the first one that it uses twice. */
export function topicDepth(text: string): number {
  const lines = markdownLines(text);
  const foreign = foreignLines(lines);
  const levels = lines.flatMap((_, index) =>
    foreign.has(index) ? [] : anyHeading(lines, index)?.level ?? []
  );
  const repeated = [1, 2, 3, 4].find((depth) =>
    levels.filter((level) => level === depth).length > 1
  );
  return Math.max(repeated ?? 2, 2);
}

export function sectionText(text: string, { ranges }: Section): string {
  return ranges.map(([start, end]) => text.slice(start, end)).join("");
}

/** A `#` heading, or one line of text that is underlined. */
function anyHeading(
  lines: readonly MarkdownLine[],
  index: number,
): { level: number; title: string } | undefined {
  const line = lines[index];
  const underline = /^(=|-)\1{2,}\s*$/.exec(lines[index + 1]?.text ?? "")?.[1];
  const isUnderlined = underline && !line.fenced && /^[\p{L}\d]/u.test(line.text) &&
    !lines[index - 1]?.text.trim();
  return isUnderlined
    ? { level: underline === "=" ? 1 : 2, title: line.text.trim() }
    : headingOf(line);
}

/** The indexes of the lines that belong to no section. */
function foreignLines(lines: readonly MarkdownLine[]): Set<number> {
  const foreign = new Set<number>();
  const mark = (from: number, to: number): void => {
    for (let index = from; index <= to; index++) foreign.add(index);
  };
  if (lines[0]?.text.trimEnd() === "---") {
    mark(
      0,
      lines.findIndex((line, index) => index > 0 && line.text.trimEnd() === "---"),
    );
  }
  let open: number | undefined;
  lines.forEach(({ text, fenced }, index) => {
    if (fenced) return;
    if (/^\s*@[\w./~-]+\.\w+\s*$/.test(text)) foreign.add(index);
    const word = /^\s*<!--.*-->\s*$/.test(text)
      ? /\b(begin|start|end)\b/i.exec(text)?.[1].toLowerCase()
      : undefined;
    if (word && word !== "end") open = index;
    else if (word && open !== undefined) {
      // The blank line above a block came with it.
      mark(lines[open - 1]?.text.trim() === "" ? open - 1 : open, index);
      open = undefined;
    }
  });
  return foreign;
}
