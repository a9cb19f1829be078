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

/** The lines of a Markdown text with any line ends. `fences` says which fences count as one. */
export function markdownLines(text: string, fences: "all" | "closed" = "all"): MarkdownLine[] {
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
  for (const { fenced, closed, line, end } of codeBlocks) {
    if (!fenced || (fences === "closed" && !closed)) continue;
    for (let index = line - 1; lines[index]?.offset < end; index++) {
      lines[index].fenced = true;
    }
  }
  return lines;
}

/** Like `markdownLines`, but a fence or a comment that never closes hides nothing below it. */
export function settledLines(text: string): MarkdownLine[] {
  const { codeBlocks, htmlBlocks } = parseMarkdown(text);
  const endless = [
    ...codeBlocks.filter(({ closed }) => !closed),
    ...htmlBlocks.filter(({ start, end }) => /^\s*<!--(?![^]*-->)/.test(text.slice(start, end))),
  ].sort((a, b) => a.start - b.start);
  if (endless.length === 0) return markdownLines(text);
  let plain = "";
  for (const { start, end } of endless) {
    plain += text.slice(plain.length, start) + text.slice(start, end).replace(/[`~<]/g, "x");
  }
  return markdownLines(plain + text.slice(plain.length)).map((line) => ({
    ...line,
    text: text.slice(line.offset, line.offset + line.text.length),
  }));
}

/** The heading of a line that starts with `#`: not one that is underlined, or behind a list mark. */
export function headingOf({ text, heading }: MarkdownLine): Heading | undefined {
  return heading && !heading.underlined && /^ {0,3}#/.test(text) ? heading : undefined;
}

/** Makes any text one cell of a Markdown table, or one literal run of inline text. */
export function markdownText(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~]/g, "\\$&").replace(/\s+/g, " ");
}
