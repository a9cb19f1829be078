// Makes any text fit a task file, where the format has no escapes of its own.
import { settledLines } from "../markdown/lines.ts";
import { usageError } from "../platform/errors.ts";
import { toLf } from "../platform/text.ts";

/** What would start a heading, a fence, a rule, a comment or a merge conflict. */
const STRUCTURE = /^\s*(?=#|```|~~~|<!--|<{7}|[-=]+\s*$)/;
const PLAIN_IN_YAML = /^(?![-?:,[\]{}#&*!|>%@`])(?!.*(?:: | #|:$))/;

/** Each run of spaces, line ends and control characters becomes one space. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** Refuses a value that holds nothing. */
export function requireText(text: string, name: string): string {
  if (oneLine(text) !== "") return text;
  throw usageError(`Cannot use an empty ${name}`, "Write what the next reader needs to know");
}

/**
 * A front matter value. Readers strip all quotes from both ends, so a space shields one that
 * belongs to the text. Where it can be, the value is valid YAML too, for sites that preview it.
 */
export function fieldValue(text: string): string {
  const line = oneLine(text);
  const shielded = line.replace(/^["']/, " $&").replace(/["']$/, "$& ");
  if (shielded === line && PLAIN_IN_YAML.test(line)) return line;
  return /["\\]/.test(line) ? `'${shielded}'` : `"${shielded}"`;
}

/** A step's title, in which a marker is only text. */
export function headingText(text: string): string {
  return oneLine(text).replace(/\[(\s*(?:open|done)\s*)\]/gi, "\\[$1\\]");
}

/** A person's text as lines that cannot be read as a heading or a step of the task. */
export function paragraphLines(text: string): string[] {
  return escapeStructure(cleanLines(text));
}

/** A list item such as `- note: text`, whose later lines are indented below it. */
export function bulletLines(key: string | undefined, text: string, mark: string = "- "): string[] {
  const [first, ...rest] = cleanLines(text);
  const head = key === undefined ? escaped(first.trim()) : `${key}: ${first.trim()}`;
  const indent = mark.replace(/\S/, " ");
  return escapeStructure([mark + head, ...rest.map((line) => line && indent + line)]);
}

/** One line, in which no `|` ends the cell. */
export function tableCell(text: string): string {
  return oneLine(text).replace(/(\\*)\|/g, "$1$1\\|");
}

function cleanLines(text: string): string[] {
  return toLf(text).replace(/[\v\f\x85\u2028\u2029]/g, "\n").replace(/[^\P{Cc}\n\t]/gu, " ").trim()
    .split("\n")
    .map((line) => line.trimEnd());
}

/** Closed fences stay as they are, but for a space where stele's script would see a step. */
function escapeStructure(lines: readonly string[]): string[] {
  return settledLines(lines.join("\n")).map(({ text, fenced }) =>
    fenced ? text.replace(/^###/, " $&") : escaped(text)
  );
}

const escaped = (line: string): string => line.replace(STRUCTURE, "$&\\");
