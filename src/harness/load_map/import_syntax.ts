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
  const inert = INERT[syntax.in](text);
  const isLive = (at: number): boolean => !inert.some(({ start, end }) => start <= at && at < end);
  const ending = new RegExp(syntax.trim ?? "$");
  return matches.filter(({ index }) => isLive(index)).map((match) => ({
    written: match[1].replace(ending, "").replaceAll("\\ ", " "),
    offset: match.index,
  })).filter(({ written }) => written !== "");
}

/**
 * The path from the root that an import names; undefined if it lies outside the repo. `file` is the
 * importing file, and `link` the name by which the harness knows it.
 */
export function importTarget(
  { written }: Import,
  { from }: ImportSyntax,
  file: string,
  link: string = file,
): string | undefined {
  if (/^(?:[~/\\]|[A-Za-z]:)|\0/.test(written)) return undefined;
  const folder = { file: posix.dirname(file), link: posix.dirname(link), root: "" }[from];
  const path = posix.join(folder, written);
  return isPlainRelative(path) ? path : undefined;
}

type Range = Pick<Span, "start" | "end">;

/** The ranges of a text in which an import is plain text. */
const INERT: Record<ImportSyntax["in"], (text: string) => Range[]> = {
  prose(text): Range[] {
    const { frontMatter, codeBlocks, codeSpans, comments, htmlBlocks } = parseMarkdown(text);
    const html = htmlBlocks.filter(({ start }) => !text.startsWith("<!--", start));
    return [frontMatter ?? [], codeBlocks, codeSpans, comments, html].flat();
  },
  unfenced(text): Range[] {
    const { codeBlocks, codeSpans } = parseMarkdown(text);
    return [...codeBlocks.filter(({ fenced }) => fenced), ...codeSpans];
  },
  unquoted: (text) =>
    [...text.matchAll(/(`+)[^]*?\1/g)]
      .map((match) => ({ start: match.index, end: match.index + match[0].length })),
};
