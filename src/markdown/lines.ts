// A document line by line, for readers whose format is made of lines.
import { type Heading, parseMarkdown } from "./document.ts";

export interface MarkdownLine {
  /** Without its line end. */
  text: string;
  /** Starts at 1. */
  number: number;
  /** Where the line starts in the whole text. */
  offset: number;
  /** True inside a code fence, and for the fence lines themselves. */
  fenced: boolean;
  /** The heading that starts on this line. */
  heading?: Heading;
}

/** The lines of a Markdown text with any line ends. */
export function markdownLines(text: string): MarkdownLine[] {
  const { lineStarts, headings, codeBlocks } = parseMarkdown(text);
  const lines: MarkdownLine[] = [];
  for (let number = 1; number < lineStarts.length; number++) {
    const offset = lineStarts[number - 1];
    let end = lineStarts[number];
    if (text[end - 1] === "\n") end--;
    if (end > offset && text[end - 1] === "\r") end--;
    lines.push({
      text: text.slice(offset, end),
      number,
      offset,
      fenced: false,
      heading: undefined,
    });
  }
  for (const heading of headings) lines[heading.line - 1].heading = heading;
  for (const { fenced, line, end } of codeBlocks) {
    for (let index = line - 1; fenced && lines[index]?.offset < end; index++) {
      lines[index].fenced = true;
    }
  }
  return lines;
}

/** Like `markdownLines`, but a fence that never closes does not count as one. */
export function settledLines(text: string): MarkdownLine[] {
  const lines = markdownLines(text);
  for (const { closed, line, end } of parseMarkdown(text).codeBlocks) {
    for (let index = line - 1; !closed && lines[index]?.offset < end; index++) {
      lines[index].fenced = false;
    }
  }
  return lines;
}

/** The level and title of a `#` heading outside a fence. */
export function headingOf(
  { text, fenced }: Pick<MarkdownLine, "text" | "fenced">,
): { level: number; title: string } | undefined {
  const match = fenced ? null : /^ {0,3}(#{1,6})(?:[ \t](.*))?$/s.exec(text);
  if (!match) return undefined;
  return { level: match[1].length, title: (match[2] ?? "").trim().replace(/[ \t]#+$/, "").trim() };
}

/** Makes any text one cell of a Markdown table, or one literal run of inline text. */
export function markdownText(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~]/g, "\\$&").replace(/\s+/g, " ");
}
