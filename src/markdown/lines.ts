// A document line by line, for readers whose format is made of lines.
import { type Heading, parseMarkdown } from "./document.ts";
import { lineStarts } from "./spans.ts";

/** The text that lines share. It is parsed only when one of them is asked for its heading. */
interface Source {
  text: string;
  headings?: Map<number, Heading>;
}

export class MarkdownLine {
  /** True inside a code fence, and for the fence lines themselves. */
  fenced = false;

  /** `text` has no line end, `number` starts at 1, and `offset` is into the whole text. */
  constructor(
    public text: string,
    readonly number: number,
    readonly offset: number,
    private readonly source: Source,
  ) {}

  /** The heading that starts on this line. */
  get heading(): Heading | undefined {
    const { source } = this;
    source.headings ??= new Map(parseMarkdown(source.text).headings.map((one) => [one.line, one]));
    return source.headings.get(this.number);
  }
}

/** The lines of a Markdown text with any line ends. `fences` says which fences count as one. */
export function markdownLines(text: string, fences: "all" | "closed" = "all"): MarkdownLine[] {
  const source = { text };
  const starts = lineStarts(text);
  const lines: MarkdownLine[] = [];
  for (let number = 1; number < starts.length; number++) {
    const offset = starts[number - 1];
    let end = starts[number];
    if (text[end - 1] === "\n") end--;
    if (end > offset && text[end - 1] === "\r") end--;
    lines.push(new MarkdownLine(text.slice(offset, end), number, offset, source));
  }
  if (!text.includes("```") && !text.includes("~~~")) return lines;
  for (const { fenced, closed, line, end } of parseMarkdown(text).codeBlocks) {
    if (!fenced || (fences === "closed" && !closed)) continue;
    for (let index = line - 1; lines[index]?.offset < end; index++) lines[index].fenced = true;
  }
  return lines;
}

/** False for a text that has no fence and no comment, which it takes no parse to know. */
export function mayHideText(text: string): boolean {
  return text.includes("```") || text.includes("~~~") || text.includes("<!--");
}

/** Like `markdownLines`, but a fence or a comment that never closes hides nothing below it. */
export function settledLines(text: string): MarkdownLine[] {
  if (!mayHideText(text)) return markdownLines(text);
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
  const lines = markdownLines(plain + text.slice(plain.length));
  for (const line of lines) line.text = text.slice(line.offset, line.offset + line.text.length);
  return lines;
}

/** The heading of a line that starts with `#`: not one that is underlined, or behind a list mark. */
export function headingOf(line: MarkdownLine): Heading | undefined {
  return /^ {0,3}#/.test(line.text) && !line.heading?.underlined ? line.heading : undefined;
}

/** Makes any text one cell of a Markdown table, or one literal run of inline text. */
export function markdownText(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~]/g, "\\$&").replace(/\s+/g, " ");
}
