import { importsIn, importTarget } from "./import_syntax.ts";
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
