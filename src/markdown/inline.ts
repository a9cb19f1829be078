// Comments, code spans and links, with their offsets.
import { type Env, inlineTokens, type Token } from "./parser.ts";
import { lineOf, type Span } from "./spans.ts";

export interface Inline {
  /** `content` is what lies between the marks. */
  comments: (Span & { content: string })[];
  codeSpans: (Span & { content: string })[];
  links: (Span & { url: string; image: boolean })[];
}

/** Reads the paragraphs, headings, tables and HTML blocks among a document's `blocks`. */
export function readInline(
  text: string,
  starts: readonly number[],
  blocks: readonly Token[],
  env: Env,
): Inline {
  const inline: Inline = { comments: [], codeSpans: [], links: [] };
  for (const { type, map } of blocks) {
    // A table is read by rows, since its cells have no lines of their own.
    if (!map || (type !== "inline" && type !== "html_block" && type !== "tr_open")) continue;
    const offset = starts[map[0]];
    const source = text.slice(offset, starts[map[1]]);
    if (!/[`<[]/.test(source)) continue;
    const span = (start: number, end: number): Span => (
      { start: offset + start, end: offset + end, line: lineOf(starts, offset + start) }
    );
    if (type === "html_block") {
      for (const match of source.matchAll(/<!--(?:-?>|([^]*?)(?:-->|$))/g)) {
        const { index, 0: whole, 1: content = "" } = match;
        inline.comments.push({ ...span(index, index + whole.length), content });
      }
      continue;
    }
    for (const { token, start, end } of inlineTokens(parsable(source), env)) {
      if (token.type === "code_inline") {
        inline.codeSpans.push({ ...span(start, end), content: token.content });
      } else if (token.type !== "html_inline") {
        const image = token.type === "image";
        const url = String(token.attrGet(image ? "src" : "href"));
        inline.links.push({ ...span(start, end), url, image });
      } else if (token.content.startsWith("<!--")) {
        const content = source.slice(start + 4, Math.max(start + 4, end - 3));
        inline.comments.push({ ...span(start, end), content });
      }
    }
  }
  return inline;
}

/** The lines of a paragraph, at the same offsets, with LF line ends and no marks of a quote. */
function parsable(source: string): string {
  return source.replaceAll("\r\n", " \n").replaceAll("\r", "\n")
    .replace(/^[ \t>]+/gm, (marks) => " ".repeat(marks.length));
}
