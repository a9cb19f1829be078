// The sections and steps of a task, found by line so that an edit can name its place.
import { headingOf, type MarkdownLine, settledLines } from "../markdown/lines.ts";
import { blankOut } from "../markdown/spans.ts";
import { parseHeader } from "./header.ts";
import { contentEnd, indentOf, isBlank } from "./lines.ts";

const OPEN_STEP = /^###.*\[\s*open\s*\]/is;
const ANY_STEP = /^###.*\[\s*(?:open|done)\s*\]|^###\s+\d+\./is;
export const OPEN_MARKER = /\[\s*open\s*\]/gi;

/** Lines from the index `start` up to, and without, the index `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface Bullet extends Span {
  /** Lower-case, with spaces between its words. Empty for a bullet with no key. */
  key: string;
  value: string;
  /** What comes before the key, such as `- `. */
  mark: string;
}

export interface Step extends Span {
  number: number;
  title: string;
  open: boolean;
  bullets: Bullet[];
}

/** Every line of a file. Those of the front matter count as fenced, since they hold no structure. */
export function linesOf(text: string): MarkdownLine[] {
  const { bodyOffset, fault } = parseHeader(text);
  if (fault) return settledLines(text);
  // The header may be one that only stele's format allows, which must not be read as Markdown.
  const lines = settledLines(blankOut(text, [{ start: 0, end: bodyOffset, line: 1 }]));
  for (const line of lines) {
    if (line.offset >= bodyOffset) break;
    line.text = text.slice(line.offset, line.offset + line.text.length);
    line.fenced = true;
  }
  return lines;
}

/** The steps of a task in the order written. One with no number follows on from the one before. */
export function stepsOf(lines: readonly MarkdownLine[]): Step[] {
  const steps: Step[] = [];
  lines.forEach((line, start) => {
    if (!isStep(line)) return;
    const end = endOf(lines, start, (next) => isStep(next) || levelOf(next) <= 3);
    const heading = line.text.replace(/^#+|\[\s*(?:open|done)\s*\]/gi, "").trim();
    const [, number, title] = /^(?:(?:step )?(\d{1,9})[.):]\s+)?(.*)$/is.exec(heading)!;
    steps.push({
      start,
      end,
      number: Number(number ?? (steps.at(-1)?.number ?? 0) + 1),
      title: title.replace(/\\([[\]])/g, "$1"),
      open: OPEN_STEP.test(line.text),
      bullets: bulletsOf(lines, { start: start + 1, end }),
    });
  });
  return steps;
}

/** The section whose heading has this title, in any case or spacing. It starts at its heading. */
export function sectionOf(lines: readonly MarkdownLine[], title: string): Span | undefined {
  const plain = (text: string = ""): string => text.toLowerCase().replace(/[^a-z]/g, "");
  const start = lines.findIndex((line) => plain(headingOf(line)?.title) === plain(title));
  if (start < 0) return undefined;
  const level = Math.max(levelOf(lines[start]), 2);
  const holdsSteps = title === "Steps";
  const ends = (line: MarkdownLine): boolean =>
    isStep(line) ? !holdsSteps : levelOf(line) <= level || line.heading?.underlined === true;
  return { start, end: endOf(lines, start, ends) };
}

/** The text below a section's heading; empty if there is none. */
export function sectionText(lines: readonly MarkdownLine[], title: string): string {
  const { start, end } = sectionOf(lines, title) ?? { start: 0, end: 0 };
  return lines.slice(start + 1, end).map(({ text }) => text).join("\n").trim();
}

/** The outermost list items of a span, each with the lines that it wraps onto. */
export function bulletsOf(lines: readonly MarkdownLine[], { start, end }: Span): Bullet[] {
  const bullets: Bullet[] = [];
  for (let index = start; index < end; index++) {
    const line = lines[index];
    const last = bullets.at(-1);
    const nested = last !== undefined && indentOf(line.text) > indentOf(last.mark) + 1;
    const mark = line.fenced || nested ? undefined : /^\s*[-*+][ \t]/.exec(line.text)?.[0];
    if (mark) {
      bullets.push({
        start: index,
        end: index + 1,
        mark,
        ...splitBullet(line.text.slice(mark.length)),
      });
    } else if (last && !isBlank(line) && contentEnd(lines, last.end, index) === last.end) {
      if (!nested && (index > last.end || line.fenced || headingOf(line))) continue;
      const text = line.text.slice(Math.min(indentOf(line.text), last.mark.length));
      last.value += "\n".repeat(index - last.end + 1) + text;
      last.end = index + 1;
    }
  }
  return bullets;
}

/**
 * The value of each bullet with that key, which is in lower case and has spaces between its words.
 */
export function valuesOf({ bullets }: Step, key: string): string[] {
  return bullets.filter((bullet) => bullet.key === key).map(({ value }) => value.trim());
}

function splitBullet(item: string): { key: string; value: string } {
  const match = /^\s*\*{0,2}([a-z][a-z _-]{0,40}?)\*{0,2} ?:(?:\*\*)?\s*(.*)$/is.exec(item);
  if (!match) return { key: "", value: item };
  return { key: match[1].toLowerCase().replace(/[_-]/g, " "), value: match[2] };
}

function endOf(
  lines: readonly MarkdownLine[],
  start: number,
  ends: (line: MarkdownLine) => boolean,
): number {
  let end = start + 1;
  while (end < lines.length && !ends(lines[end])) end++;
  return end;
}

const isStep = ({ text, fenced }: MarkdownLine): boolean => !fenced && ANY_STEP.test(text);
const levelOf = (line: MarkdownLine): number => headingOf(line)?.level ?? Infinity;
