// Front matter is no part of CommonMark, so reading it loads no parser: the hook does it too.

export interface FrontMatter {
  /** The text between the two `---` lines, which starts on line 2; undefined if there is none. */
  head: string | undefined;
  body: string;
  /** Whether the first line is `---`. With no head, the front matter never closes. */
  opened: boolean;
}

const STRICT = {
  opening: /^\ufeff?---[ \t]*(?:\r\n?|\n)/,
  closing: /(?<=[\r\n])---[ \t]*(?:\r\n?|\n|$)/g,
};
const PADDED = {
  opening: /^[^\S\r\n]*---[^\S\r\n]*(?:\r\n?|\n|$)/,
  closing: /(?<=[\r\n])[^\S\r\n]*---[^\S\r\n]*(?:\r\n?|\n|$)/g,
};

/**
 * Splits Markdown with any line ends into its front matter and the rest. With `padded`, the `---`
 * lines may be indented, which suits a front matter that is not YAML.
 */
export function splitFrontMatter(text: string, { padded = false } = {}): FrontMatter {
  const { opening, closing } = padded ? PADDED : STRICT;
  const start = opening.exec(text)?.[0].length;
  if (start === undefined) return { head: undefined, body: text, opened: false };
  closing.lastIndex = start;
  const end = closing.exec(text)?.index;
  return end === undefined
    ? { head: undefined, body: text, opened: true }
    : { head: text.slice(start, end), body: text.slice(closing.lastIndex), opened: true };
}
