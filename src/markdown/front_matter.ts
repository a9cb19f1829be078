export interface FrontMatter {
  /** The text between the two `---` lines, which starts on line 2; undefined if there is none. */
  head: string | undefined;
  body: string;
}

/** Splits LF Markdown into its front matter and the rest. */
export function splitFrontMatter(text: string): FrontMatter {
  const match = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text);
  return match
    ? { head: match[1], body: text.slice(match[0].length) }
    : { head: undefined, body: text };
}
