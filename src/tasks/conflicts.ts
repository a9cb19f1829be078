// The markers that a merge leaves in a file of the record.
import type { Problem } from "../platform/errors.ts";
import { linesOf } from "./body.ts";
import { parseHeader } from "./header.ts";

/** The line between the sides is left out: alone, it underlines a heading. */
const MARKER = /^(?:<{7,}|\|{7,}|>{7,}) \S/m;
const ANY_MARKER = /^(?:(?:<{7,}|\|{7,}|>{7,}) \S.*|={7,})$/gm;

/**
 * The line of the first marker in LF text, even of a conflict that was half mended. One in a closed
 * code fence is a quotation.
 */
export function conflictIn(text: string): number | undefined {
  if (!MARKER.test(text)) return undefined;
  const { length } = parseHeader(text);
  return linesOf(text).find((line) =>
    MARKER.test(line.text) && (!line.fenced || line.number <= length)
  )?.number;
}

export function conflictProblem(path: string, line: number): Problem {
  return {
    level: "warning",
    path,
    line,
    check: "conflict",
    message: "A merge conflict is not resolved",
    hint: "Resolve it by hand, and rely on neither side until then",
  };
}

/** Both sides of each conflict, with an empty line for each marker. */
export function withoutMarkers(text: string): string {
  return conflictIn(text) ? text.replace(ANY_MARKER, "") : text;
}
