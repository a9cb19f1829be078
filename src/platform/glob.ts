// @ts-types="@types/picomatch"
import picomatch from "picomatch";

export type PathMatcher = (path: string) => boolean;

/** Why a pattern of the config is invalid, or undefined if it is valid. */
export function patternFault(pattern: string): string | undefined {
  if (!isGlob(pattern)) return undefined;
  if (pattern.startsWith("/")) return "a glob starts at the repo root, with no leading slash";
  return /\[[^\]]*$/.test(pattern) ? `a "[" is not closed` : undefined;
}

/**
 * Matches repo-relative paths against patterns. A plain path covers itself and all below it. In a
 * glob, `*`, `?` and `[..]` stay in one level, `**` is any number of levels, and a match of a
 * folder covers its contents.
 */
export function pathMatcher(patterns: readonly string[], ignoreCase: boolean = false): PathMatcher {
  const fold = (text: string): string => (ignoreCase ? text.toLowerCase() : text).normalize("NFC");
  const tests = patterns.map((raw): PathMatcher => {
    const pattern = fold(raw).replace(/^(?:\.?\/)+|\/+$/g, "");
    if (pattern === "." || (pattern === "" && raw !== "")) return () => true;
    if (!isGlob(pattern)) return (path) => path === pattern || path.startsWith(`${pattern}/`);
    const [self, below] = [globMatcher(pattern), globMatcher(`${pattern}/**/*`)];
    return (path) => self(path) || below(path);
  });
  return (path) => {
    const folded = fold(path);
    return tests.some((test) => test(folded));
  };
}

/** Matches whole paths against one glob. Dotfiles count; braces and parentheses are literal. */
export function globMatcher(glob: string): PathMatcher {
  const match = picomatch(glob.replace(/[()|]/g, "\\$&"), {
    dot: true,
    nobrace: true,
    noextglob: true,
    nonegate: true,
    posix: true,
    windows: false,
  });
  return (path) => match(path);
}

export function isGlob(pattern: string): boolean {
  return /[*?[]/.test(pattern);
}
