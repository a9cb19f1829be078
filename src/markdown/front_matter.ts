// Front matter is no part of CommonMark, so reading it loads no parser: the hook does it too.

export interface FrontMatter {
  /** The text between the two `---` lines, which starts on line 2; undefined if there is none. */
  head: string | undefined;
  body: string;
  /** Whether the first line is `---`. With no head, the front matter never closes. */
  opened: boolean;
}

const OPENING = /^\ufeff?---[ \t]*(?:\r\n?|\n)/;
const CLOSING = /(?<=[\r\n])---[ \t]*(?:\r\n?|\n|$)/g;

/** Splits Markdown with any line ends into its front matter and the rest. */
export function splitFrontMatter(text: string): FrontMatter {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return { head: undefined, body: text, opened: false };
  CLOSING.lastIndex = start;
  const closing = CLOSING.exec(text);
  return closing
    ? { head: text.slice(start, closing.index), body: text.slice(CLOSING.lastIndex), opened: true }
    : { head: undefined, body: text, opened: true };
}
