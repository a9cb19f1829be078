// Users' patterns run in the hook and over whole histories, so their time has to be linear in the
// text. RE2 promises that. It is slow to load, so a pattern that cannot backtrack goes without it.

type Search = (text: string) => boolean;

/** Literal text, `\b`, `\d`, `\w`, `.` and anchors, which both engines read alike. */
const ATOMS = /(?:[\w !"#%&',/:;<=>@`~^$.|-]|\\[bdw]|\\[$()*+./?[\\\]^{|}-])*/.source;
/** No repetition, and at most one group. */
const SIMPLE = new RegExp(`^${ATOMS}(?:\\(${ATOMS}\\)${ATOMS})?$`);

const searches = new Map<string, Search>();

/** True if a valid pattern is found in `text`. `^` and `$` match at each line. */
export async function isFound(pattern: string, text: string): Promise<boolean> {
  let search = searches.get(pattern);
  if (!search) searches.set(pattern, search = await searchFor(pattern));
  return search(text.replaceAll("\r\n", "\n"));
}

async function searchFor(pattern: string): Promise<Search> {
  if (SIMPLE.test(pattern)) {
    const expression = new RegExp(pattern, "m");
    return (text) => expression.test(text);
  }
  const { RE2JS } = await import("re2js");
  const compiled = RE2JS.compile(pattern, RE2JS.MULTILINE);
  return (text) => compiled.test(text);
}
