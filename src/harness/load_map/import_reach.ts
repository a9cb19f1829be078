import { type PathMatcher, pathMatcher } from "../../platform/glob.ts";
import { importsIn, importTarget } from "./import_syntax.ts";
import { isText } from "./item.ts";
import type { Loads } from "./schema.ts";

/**
 * True if a harness comes to `target` through the imports of `file`, or of an instruction file that
 * it loads together with that one. `read` gives a file's text, so this also works on a commit.
 */
export function importsReach(
  { imports: syntax, places }: Loads,
  read: (path: string) => string,
  file: string,
  target: string,
): boolean {
  if (!syntax) return false;
  let level = places.find(({ files }) => files.includes(file))?.files ?? [file];
  const seen = new Set(level);
  for (let depth = 0; depth < syntax.depth; depth++) {
    const imported = level.flatMap((path) =>
      importsIn(read(path), syntax).flatMap((found) => importTarget(found, syntax, path) ?? [])
    );
    if (imported.includes(target)) return true;
    level = [...new Set(imported)].filter((path) => !seen.has(path));
    level.forEach((path) => seen.add(path));
  }
  return false;
}

/** Matches, at any depth where the harness looks there, the files whose imports it follows. */
export function importerMatcher({ places }: Loads): PathMatcher {
  return pathMatcher(
    places.filter((place) => isText(place) && !place.no_imports).flatMap((
      { files, from, nested },
    ) => files.map((glob) => nested || from !== "root" ? `**/${glob}` : glob)),
  );
}

/**
 * What a harness loads through the imports of `file`, at any depth. `real` gives the path that a
 * name leads to, and `read` its text. A file that is absent is listed, since it is loaded once it exists.
 */
export function importsOf(
  { imports: syntax }: Loads,
  read: (path: string) => string,
  real: (path: string) => string,
  file: string,
): string[] {
  if (!syntax) return [];
  const skips = new RegExp(syntax.skips ?? "(?!)", "i");
  const found = new Set<string>();
  let level = [file];
  for (let depth = 0; depth < syntax.depth; depth++) {
    level = level.flatMap((name) =>
      importsIn(read(name), syntax).flatMap((one) =>
        importTarget(one, syntax, real(name), name) ?? []
      )
    ).filter((path) => !skips.test(path) && !found.has(path) && found.add(path));
  }
  return [...found];
}
