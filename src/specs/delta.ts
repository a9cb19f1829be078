import { parseMarkdown } from "../markdown/document.ts";
import { splitFrontMatter } from "../markdown/front_matter.ts";
import { headingOf, type MarkdownLine, markdownLines, settledLines } from "../markdown/lines.ts";
import { type Problem, problemsOf } from "../platform/errors.ts";
import { proseLines, type Report, reporter, reportLeftovers, textBetween } from "./_markdown.ts";
import { type DeltaHead, readHead } from "./delta_head.ts";

export interface RequirementChange {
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
  changes: RequirementChange[];
  problems: Problem[];
}

const CHANGE = /^## (ADDED|MODIFIED|REMOVED) +([a-z][a-z0-9-]*)\.R([1-9]\d{0,14}): *(\S.*)$/;
/** Also a change whose heading has the wrong level or indent, which would else be read as text. */
const CHANGE_START = /^(?:## | {0,3}#{1,6} *(?:ADDED|MODIFIED|REMOVED) +\S+\.R\d)/;
const SCENARIO = /^### +Scenario: *\S/;
const STEP = /^[ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(?:\*\*|__)?(WHEN|THEN)(?![A-Za-z\d])/;

/** Parses the LF text of a spec delta, and reports every format error. It replays nothing. */
export function parseDelta(text: string, path: string): Delta {
  const problems: Problem[] = [];
  const report = reporter(path, problems);
  const { head, body, opened } = splitFrontMatter(text);
  let fields: DeltaHead = { applyOrder: undefined, base: {} };
  try {
    if (head !== undefined) fields = readHead(head, path, report);
    else if (opened) {
      report(1, "The front matter is not closed", 'End it with a line "---"');
    } else if (/^\s+---[ \t]*\napply_order:/.test(text)) {
      report(1, "The front matter does not start the file", "Delete the blank space above it");
    }
  } catch (error) {
    problems.push(...problemsOf(error, path));
  }

  const shown = text.replaceAll("\u00a0", " ");
  // A delta was only ever applied with its fences closed, so in that one none hides a change.
  const lines = fields.applyOrder === undefined ? markdownLines(shown) : settledLines(shown);
  const sections: MarkdownLine[][] = [];
  for (const line of lines) {
    if (line.fenced || line.text === "" || line.offset < text.length - body.length) continue;
    if (CHANGE_START.test(line.text)) sections.push([]);
    sections.at(-1)?.push(line);
  }
  const changes = new Map<string, RequirementChange>();
  for (let index = 0; index < sections.length; index++) {
    const heading = sections[index][0];
    const next = sections.at(index + 1)?.[0];
    const change = readChange(text, heading, next, report);
    if (!change) continue;
    if (change.action !== "REMOVED") {
      checkScenarios(change, sections[index], report);
    }
    const first = changes.get(change.id);
    if (!first) changes.set(change.id, change);
    else report(change.line, `${change.id} is also changed on line ${first.line}`, "Keep one");
  }
  if (sections.length === 0) {
    report(1, "The delta has no change", 'Add a heading such as "## ADDED cart.R1: Add an item"');
  }
  if (fields.applyOrder === undefined) {
    reportOpenFence(text, report);
    reportLeftovers(proseLines(text), report);
  }
  return { ...fields, changes: [...changes.values()], problems };
}

function readChange(
  text: string,
  heading: MarkdownLine,
  next: MarkdownLine | undefined,
  report: Report,
): RequirementChange | undefined {
  const match = CHANGE.exec(heading.text.trimEnd());
  if (!match) {
    report(
      heading.number,
      `The heading "${heading.text.trimEnd()}" is not a change`,
      'Write it as "## ADDED|MODIFIED|REMOVED <capability>.R<n>: <title>"',
    );
    return undefined;
  }
  return {
    action: match[1] as RequirementChange["action"],
    id: `${match[2]}.R${match[3]}`,
    capability: match[2],
    number: Number(match[3]),
    title: text.slice(
      heading.offset + match[0].length - match[4].length,
      heading.offset + heading.text.length,
    ).trimEnd(),
    body: textBetween(text, heading, next),
    line: heading.number,
  };
}

function checkScenarios(
  { id, line }: RequirementChange,
  lines: readonly MarkdownLine[],
  report: Report,
): void {
  const scenarios: { number: number; steps: string[] }[] = [];
  let steps: string[] = [];
  for (const shown of lines.slice(1)) {
    if (SCENARIO.test(shown.text)) scenarios.push({ number: shown.number, steps: steps = [] });
    else if ((headingOf(shown)?.level ?? 4) <= 3) steps = [];
    else steps.push(STEP.exec(shown.text)?.[1] ?? "");
  }
  if (scenarios.length === 0) {
    report(line, `${id} has no scenario`, 'Add "### Scenario: <name>" with a WHEN and a THEN line');
  }
  for (const word of ["WHEN", "THEN"]) {
    for (const { number } of scenarios.filter(({ steps }) => !steps.includes(word))) {
      report(
        number,
        `A scenario of ${id} has no ${word} line`,
        `Add "- ${word} …", with ${word} in capitals`,
      );
    }
  }
}

/** An open fence would hide every later change, and every later requirement of the spec. */
function reportOpenFence(text: string, report: Report): void {
  const open = parseMarkdown(text).codeBlocks.find(({ closed }) => !closed);
  if (open) report(open.line, "The code fence is not closed", "End it with the same marks");
}
