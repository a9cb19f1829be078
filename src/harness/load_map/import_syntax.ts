import { posix } from "node:path";
import { parseMarkdown, type Span } from "../../markdown/document.ts";
import { isPlainRelative } from "../../platform/paths.ts";
import type { ImportSyntax } from "./schema.ts";

export interface Import {
  /** The path as it is written. */
  written: string;
  offset: number;
}

/** What a harness with this syntax takes for imports in a text. */
export function importsIn(text: string, syntax: ImportSyntax): Import[] {
  const matches = [...text.matchAll(new RegExp(syntax.pattern, "gm"))];
  if (matches.length === 0) return [];
  const isLive = syntax.in === "prose" ? inProse(text) : outsideBackticks(text);
  const ending = new RegExp(syntax.trim ?? "$");
  return matches.filter(({ index }) => isLive(index)).map((match) => ({
    written: match[1].replace(ending, "").replaceAll("\\ ", " "),
    offset: match.index,
  })).filter(({ written }) => written !== "");
}

/**
 * The paths from the root that an import may name, in the order in which they are tried. `file` is
 * the importing file, and `link` the name by which the harness knows it. None is outside the repo.
 */
export function importTargets(
  { written }: Import,
  { from }: ImportSyntax,
  file: string,
  link: string = file,
): string[] {
  if (/^(?:[~/\\]|[A-Za-z]:)|\0/.test(written)) return [];
  const folders = { file: posix.dirname(file), link: posix.dirname(link), root: "" };
  return from.map((start) => posix.join(folders[start], written)).filter(isPlainRelative);
}

function inProse(text: string): (offset: number) => boolean {
  const { prose, htmlBlocks } = parseMarkdown(text);
  const html = htmlBlocks.filter(({ start }) => !text.startsWith("<!--", start));
  return (offset) => {
    const holds = ({ start, end }: Span): boolean => start <= offset && offset < end;
    return prose.some(holds) && !html.some(holds);
  };
}

function outsideBackticks(text: string): (offset: number) => boolean {
  const quoted = [...text.matchAll(/(`+)[^]*?\1/g)];
  return (offset) =>
    !quoted.some(({ index, 0: whole }) => index <= offset && offset < index + whole.length);
}
