import { posix } from "node:path";
import { parseMarkdown, type Span } from "../../markdown/document.ts";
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

/** The path from the root that an import names; undefined if it lies outside the repo. */
export function importTarget(
  { written }: Import,
  importer: string,
  syntax: ImportSyntax,
): string | undefined {
  if (/^(?:[~/\\]|[A-Za-z]:)|\0/.test(written)) return undefined;
  const path = posix.join(syntax.from === "root" ? "" : posix.dirname(importer), written);
  return path === ".." || path.startsWith("../") ? undefined : path;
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
