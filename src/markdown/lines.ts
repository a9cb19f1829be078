import { splitLines } from "../platform/text.ts";

export interface MarkdownLine {
  /** Without its line end. */
  text: string;
  /** Starts at 1. */
  number: number;
  /** Where the line starts in the whole text. */
  offset: number;
  /** True inside a code fence, and for the fence lines themselves. */
  fenced: boolean;
}

/** The lines of a Markdown text, with any line ends, marked where a code fence holds them. */
export function markdownLines(text: string): MarkdownLine[] {
  let fence = "";
  let next = 0;
  return splitLines(text).map((raw, index) => {
    const line = raw.replace(/[\r\n]+$/, "");
    const [, marks = "", rest = ""] = /^\s*(`{3,}|~{3,})(.*)$/s.exec(line) ?? [];
    const inside = fence !== "";
    if (!inside && !(marks.startsWith("`") && rest.includes("`"))) fence = marks;
    else if (inside && marks.startsWith(fence) && rest.trim() === "") fence = "";
    const offset = next;
    next += raw.length;
    return { text: line, number: index + 1, offset, fenced: inside || fence !== "" };
  });
}

/** The level and title of a `#` heading outside a fence. */
export function headingOf(
  { text, fenced }: MarkdownLine,
): { level: number; title: string } | undefined {
  const match = fenced ? null : /^ {0,3}(#{1,6})(?:[ \t](.*))?$/s.exec(text);
  if (!match) return undefined;
  return { level: match[1].length, title: (match[2] ?? "").trim().replace(/[ \t]#+$/, "").trim() };
}

/** Makes any text one cell of a Markdown table, or one literal run of inline text. */
export function markdownText(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~]/g, "\\$&").replace(/\s+/g, " ");
}
