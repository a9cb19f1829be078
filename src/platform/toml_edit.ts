// Takes a key out of TOML text, and leaves the comments and layout of the rest as they are.
import { type AST, parseTOML } from "toml-eslint-parser";

type Range = [start: number, end: number];

export interface TomlCut {
  after: string;
  /** The text that went, if all of it was whole tables, which can stand at the end of any file. */
  tables?: string;
}

/** Removes every table, line and inline pair that sets `keys` or a key below it. */
export function removeToml(text: string, keys: readonly string[]): TomlCut {
  const ranges: Range[] = [];
  let onlyTables = true;
  for (const node of parseTOML(text).body[0].body) {
    if (node.type === "TOMLTable" && startsWith(node.resolvedKey, keys)) {
      ranges.push(withBlankLines(text, wholeLines(text, node.range)));
      continue;
    }
    const found = node.type === "TOMLTable"
      ? node.body.flatMap((pair) => pairRanges(text, pair, node.resolvedKey, keys))
      : pairRanges(text, node, [], keys);
    if (found.length > 0) onlyTables = false;
    ranges.push(...found);
  }
  let after = "";
  let cut = "";
  let reached = 0;
  for (const [start, end] of ranges) {
    after += text.slice(reached, Math.max(start, reached));
    cut += text.slice(Math.max(start, reached), end);
    reached = Math.max(reached, end);
  }
  return { after: after + text.slice(reached), tables: onlyTables ? cut.trim() : undefined };
}

function pairRanges(
  text: string,
  pair: AST.TOMLKeyValue,
  above: readonly (string | number)[],
  keys: readonly string[],
): Range[] {
  const path = [...above, ...pair.key.keys.map((key) => "name" in key ? key.name : key.value)];
  if (!startsWith(path, keys)) {
    return pair.value.type === "TOMLInlineTable"
      ? pair.value.body.flatMap((inner) => pairRanges(text, inner, path, keys))
      : [];
  }
  if (pair.parent.type !== "TOMLInlineTable") return [wholeLines(text, pair.range)];
  const [start, end] = pair.range;
  const commaAfter = /^\s*,[ \t]*/.exec(text.slice(end))?.[0];
  if (commaAfter) return [[start, end + commaAfter.length]];
  return [[start - (/,[ \t]*$/.exec(text.slice(0, start))?.[0].length ?? 0), end]];
}

function startsWith(path: readonly (string | number)[], keys: readonly string[]): boolean {
  return keys.every((key, index) => path[index] === key);
}

function wholeLines(text: string, [start, end]: Range): Range {
  const lineEnd = text.indexOf("\n", end);
  return [text.lastIndexOf("\n", start) + 1, lineEnd < 0 ? text.length : lineEnd + 1];
}

/** A table that blank lines set apart takes those below it, so that no double gap is left. */
function withBlankLines(text: string, [start, end]: Range): Range {
  const isApart = /(?:^|\n[ \t\r]*\n)$/.test(text.slice(0, start));
  return [start, isApart ? end + /^(?:[ \t\r]*\n)*/.exec(text.slice(end))![0].length : end];
}
