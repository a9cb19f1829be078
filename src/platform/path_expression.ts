// Matching without the glob library, for a caller that has stored what `pathExpression` made.

export type PathMatcher = (path: string) => boolean;

/** Matches repo-relative paths against the source of a regular expression. */
export function expressionMatcher(source: string, ignoreCase: boolean = false): PathMatcher {
  const expression = new RegExp(source, ignoreCase ? "is" : "s");
  return (path) => expression.test(composed(path));
}

/** One spelling for accented letters. ASCII skips the Unicode tables, which are slow to load. */
export function composed(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize("NFC") : text;
}
