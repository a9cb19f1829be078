import { type Problem, problemsOf } from "../platform/errors.ts";
import { splitFrontMatter } from "../platform/front_matter.ts";
import { headingOf, type MarkdownLine, markdownLines } from "../platform/markdown.ts";
import {
  bodyOf,
  proseLines,
  type Report,
  reporter,
  reportLeftovers,
  splitAt,
} from "./_markdown.ts";
import { type DeltaHead, readHead } from "./delta_head.ts";

export interface Change {
  action: "ADDED" | "MODIFIED" | "REMOVED";
  /** `<capability>.R<number>` */
  id: string;
  capability: string;
  number: number;
  title: string;
  /** The text below the heading, without its outer newlines. */
  body: string;
  line: number;
}

export interface Delta extends DeltaHead {
  changes: Change[];
  problems: Problem[];
}

const CHANGE = /^## (ADDED|MODIFIED|REMOVED) +([a-z][a-z0-9-]*)\.R([1-9]\d{0,14}): *(\S.*)$/;
/** A change whose heading has the wrong level or indent, and so would be read as text. */
const STRAY_CHANGE = /^ {0,3}#{1,6} *(?:ADDED|MODIFIED|REMOVED) +\S+\.R\d/;
const STEPS = ["WHEN", "THEN"].map((word) =>
  [
    word,
    new RegExp(`^\\s*(?:(?:[-*+]|\\d+[.)])\\s+)?(?:\\*\\*|__)?${word}(?![A-Za-z\\d])`),
  ] as const
);

/** Parses the LF text of a spec delta, and reports every format error. It replays nothing. */
export function parseDelta(text: string, path: string): Delta {
  const problems: Problem[] = [];
  const report = reporter(path, problems);
  const { head, body } = splitFrontMatter(text);
  let fields: DeltaHead = { applyOrder: undefined, base: {} };
  try {
    if (head !== undefined) fields = readHead(head, path, report);
    else if (/^---[ \t]*\n/.test(text)) {
      report(1, "The front matter is not closed", 'End it with a line "---"');
    } else if (/^\s+---[ \t]*\napply_order:/.test(text)) {
      report(1, "The front matter does not start the file", "Delete the blank space above it");
    }
  } catch (error) {
    problems.push(...problemsOf(error, path));
  }

  const lines = markdownLines(text).filter(({ offset }) => offset >= text.length - body.length);
  const sections = splitAt(
    lines,
    ({ text, fenced }) => !fenced && (text.startsWith("## ") || STRAY_CHANGE.test(text)),
  );
  const changes = new Map<string, Change>();
  for (const change of sections.flatMap((section) => readChange(section, report))) {
    const first = changes.get(change.id);
    if (!first) changes.set(change.id, change);
    else report(change.line, `${change.id} is also changed on line ${first.line}`, "Keep one");
  }
  if (sections.length === 0) {
    report(1, "The delta has no change", 'Add a heading such as "## ADDED cart.R1: Add an item"');
  }
  if (fields.applyOrder === undefined) {
    reportOpenFence(text, lines, report);
    reportLeftovers(proseLines(text), report);
  }
  return { ...fields, changes: [...changes.values()], problems };
}

function readChange([heading, ...lines]: MarkdownLine[], report: Report): Change[] {
  const match = CHANGE.exec(heading.text.trimEnd());
  if (!match) {
    report(
      heading.number,
      `The heading "${heading.text.trimEnd()}" is not a change`,
      'Write it as "## ADDED|MODIFIED|REMOVED <capability>.R<n>: <title>"',
    );
    return [];
  }
  const [, action, capability, number, title] = match;
  const change: Change = {
    action: action as Change["action"],
    id: `${capability}.R${number}`,
    capability,
    number: Number(number),
    title,
    body: bodyOf(lines),
    line: heading.number,
  };
  if (action !== "REMOVED") checkScenarios(change, lines, report);
  return [change];
}

function checkScenarios({ id, line }: Change, lines: MarkdownLine[], report: Report): void {
  const scenarios = splitAt(lines, (item) => (headingOf(item)?.level ?? 4) <= 3)
    .filter(([heading]) => /^### +Scenario: *\S/.test(heading.text));
  if (scenarios.length === 0) {
    report(line, `${id} has no scenario`, 'Add "### Scenario: <name>" with a WHEN and a THEN line');
  }
  for (const [heading, ...steps] of scenarios) {
    for (const [word, step] of STEPS) {
      if (steps.some(({ text, fenced }) => !fenced && step.test(text))) continue;
      report(
        heading.number,
        `A scenario of ${id} has no ${word} line`,
        `Add "- ${word} …", with ${word} in capitals`,
      );
    }
  }
}

/** An open fence would hide every later change, and every later requirement of the spec. */
function reportOpenFence(text: string, lines: MarkdownLine[], report: Report): void {
  if (!lines.at(-1)?.fenced || !markdownLines(`${text}\nend`).at(-1)!.fenced) return;
  const start = lines[lines.findLastIndex(({ fenced }) => !fenced) + 1];
  report(start.number, "The code fence is not closed", "End it with the same marks");
}
