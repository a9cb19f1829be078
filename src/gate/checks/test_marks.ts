// The lines of a file that declare, skip or focus a test. It reads lines, and parses no language.
import { gateData } from "../check.ts";

const KINDS = ["declares", "focuses", "skips", "may_skip"] as const;
export type MarkKind = typeof KINDS[number];

export interface Mark {
  kind: MarkKind;
  /** The line, with its spacing and quotes made uniform. An annotation has the line that it marks. */
  text: string;
  line: number;
  /** Of a declaration: the lines from it to the next one. */
  body?: string;
  /** Of a skip or a focus: the `text` of the test that it belongs to. None for a whole file or suite. */
  test?: string;
}

interface CodeLine {
  text: string;
  /** With each string emptied, since a mark inside a string is only spoken of. */
  code: string;
  line: number;
  indent: number;
}

const LINE_START = 300;
const ANNOTATION = /^(?:#\[|\[|@(?!test "))/;
let patterns: Record<MarkKind | "conditions", RegExp> | undefined;

/** The marks of a file, in order. What is commented out has none. */
export function marksOf(source: string): Mark[] {
  const lines = codeLines(source);
  const starts = lines.flatMap(({ code }, index) => is("declares", code) ? [index] : []);
  const declarations = new Map(starts.map((start, position): [number, Mark] => {
    const own = lines.slice(start, starts[position + 1]);
    const named = own.find(({ code }) => !ANNOTATION.test(code) || code.startsWith('@test "'));
    const text = named && named !== own[0] ? `${own[0].text} ${named.text}` : own[0].text;
    const body = own.map((one) => one.text).join("\n");
    return [start, { kind: "declares", text, line: own[0].line, body }];
  }));
  return lines.flatMap(({ text, line }, index): Mark[] => {
    const kinds = otherKinds(lines, index);
    const declared = declarations.get(index);
    const test = kinds.length > 0
      ? declarations.get(ownerOf(lines, starts, index))?.text
      : undefined;
    return [...declared ? [declared] : [], ...kinds.map((kind) => ({ kind, text, line, test }))];
  });
}

function is(kind: MarkKind | "conditions", code: string): boolean {
  patterns ??= Object.fromEntries(
    [...KINDS, "conditions" as const].map((
      key,
    ) => [key, new RegExp(gateData().tests[key].join("|"))]),
  ) as NonNullable<typeof patterns>;
  return patterns[kind].test(code);
}

function otherKinds(lines: readonly CodeLine[], index: number): MarkKind[] {
  const { code, indent } = lines[index];
  const kinds = KINDS.filter((kind) => kind !== "declares" && is(kind, code));
  if (!kinds.includes("skips") || is("declares", code)) return kinds;
  const above = lines.findLast((other, at) => at < index && other.indent < indent);
  const guarded = is("conditions", code) ||
    (above !== undefined && !is("declares", above.code) && is("conditions", above.code));
  return guarded ? [...new Set(kinds.map((kind) => kind === "skips" ? "may_skip" : kind))] : kinds;
}

/** The index of the declaration that a mark stands on, above, or inside; -1 if there is none. */
function ownerOf(lines: readonly CodeLine[], starts: readonly number[], index: number): number {
  if (starts.includes(index)) return index;
  const { code, indent } = lines[index];
  const last = starts.findLast((start) => start < index) ?? -1;
  if (ANNOTATION.test(code)) {
    // What an annotation marks is the next line of its depth that is no annotation, nor the end of one.
    const isTarget = (other: CodeLine): boolean =>
      other.indent <= indent && !ANNOTATION.test(other.code) && !/^[)\]]/.test(other.code);
    const target = lines.findIndex((other, at) => at > index && isTarget(other));
    const first = lines.findLastIndex((other, at) => at < index && isTarget(other)) + 1;
    return starts.find((start) => first <= start && start <= target) ?? -1;
  }
  // A declaration at the depth of the line is a neighbour, and so the line lies outside it.
  return last >= 0 && lines[last].indent < indent ? last : -1;
}

function codeLines(source: string): CodeLine[] {
  let inComment = false;
  return source.split("\n").flatMap((raw, index) => {
    const start = raw.trim().slice(0, LINE_START);
    const text = start.replace(/\s+/g, " ").replaceAll("'", '"');
    const commented = inComment || /^(?:\/\/|\/\*|#(?!\[))/.test(text);
    inComment = (inComment || /^\/\*(?:[*\s]|$|\w+\()/.test(text)) && !raw.includes("*/");
    if (commented || text === "") return [];
    const code = start.replace(/(["'])(?:(?!\1)[^\\]|\\.)*\1/g, '""').replace(/\s+/g, " ");
    return [{ text, code, line: index + 1, indent: raw.length - raw.trimStart().length }];
  });
}
