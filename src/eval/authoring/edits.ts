// What a commit wrote, as lines of text.
import { groupBy } from "../../platform/data.ts";
import { miningData, pattern } from "./mining_data.ts";

/** A longer line is generated or minified, and is not read. */
const MAX_LINE_LENGTH = 500;

export interface Edit {
  path: string;
  /** Undefined for a new file. */
  before: string | undefined;
  /** The file after the commit. */
  lines: string[];
  /** The indexes of the lines that it did not have before, at any place or indent. */
  added: number[];
  /** The lines that it has more often than before, which include those. */
  gained: string[];
}

export function editOf(path: string, before: string | undefined, after: string): Edit {
  const known = new Set(["", ...(before ?? "").split("\n").map((line) => line.trim())]);
  const lines = after.split("\n");
  const added = lines.flatMap((line, index) =>
    known.has(line.trim()) || line.length > MAX_LINE_LENGTH ? [] : [index]
  );
  const counts = groupBy((before ?? "").split("\n"), (line) => line.trim());
  const gained = lines.filter((line) =>
    counts.get(line.trim())?.pop() === undefined && line.length <= MAX_LINE_LENGTH
  );
  return { path, before, lines, added, gained };
}

export function addedText(edits: readonly Edit[]): string {
  return edits.flatMap(({ lines, added }) => added.map((index) => lines[index])).join("\n");
}

/** The indexes of the added lines that are no comment, docstring or import. */
export function addedCode({ lines, added }: Edit): number[] {
  let isOpen = false;
  const inDocstring = lines.map((line) => {
    const wasOpen = isOpen;
    const quotes = line.split('"""').length - 1;
    if (quotes % 2 === 1) isOpen = !isOpen && /^\s*r?"""/.test(line);
    return wasOpen || isOpen;
  });
  return added.filter((index) => !inDocstring[index] && isCode(lines[index]));
}

/** False for a comment or an import. */
export function isCode(line: string): boolean {
  return !isComment(line) && !pattern(miningData().code.import).test(line);
}

export function isComment(line: string): boolean {
  return pattern(miningData().code.comment).test(line);
}

/** The name that a line declares, if it starts a function, a type or a value of a module. */
export function declaredName(line: string): string | undefined {
  if (line.length > MAX_LINE_LENGTH) return undefined;
  return miningData().code.declarations.map((source) => pattern(source).exec(line)?.[1])
    .find(Boolean);
}

export function identifiersIn(text: string): Set<string> {
  return new Set(text.match(/(?<![\w$])[A-Za-z_$][\w$]*/g));
}

/** True for a name that is no word of prose, such as `max_size`, `maxSize` or `fee2`. */
export function looksLikeCode(name: string): boolean {
  return /_|[a-z][A-Z\d]/.test(name);
}
