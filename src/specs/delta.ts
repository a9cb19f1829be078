import { splitFrontMatter } from "../markdown/front_matter.ts";
import { markdownLines } from "../markdown/lines.ts";
import { type Problem, problemsOf } from "../platform/errors.ts";
import {
  findLines,
  type Line,
  proseOf,
  type Report,
  reporter,
  reportLeftovers,
  textBetween,
  withoutFences,
} from "./_markdown.ts";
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
const CHANGE_START = /^(?:## | {0,3}#{1,6} *(?:ADDED|MODIFIED|REMOVED) +\S+\.R\d)/gm;
const SCENARIO = "^### +Scenario: *\\S[^\\n]*(?![^\\n])";
/** Any further lines of a scenario, which a heading of level 1 to 3 ends. */
const MORE_LINES = "(?:\\n(?! {0,3}#{1,3}(?![^ \\t\\n]))[^\\n]*)*?";
const STEP_START = "\\n[ \\t]*(?:(?:[-*+]|\\d+[.)])[ \\t]+)?(?:\\*\\*|__)?";
const HAS_SCENARIO = new RegExp(SCENARIO, "m");
/** For each step, the heading of a scenario that lacks it. */
const LACKS_STEP = ["WHEN", "THEN"].map((word) => ({
  word,
  heading: new RegExp(`${SCENARIO}(?!${MORE_LINES}${STEP_START}${word}(?![A-Za-z\\d]))`, "gm"),
}));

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

  const shown = withoutFences(text).replaceAll("\u00a0", " ");
  const sections = findLines(shown, CHANGE_START)
    .filter(({ offset }) => offset >= text.length - body.length);
  const changes = new Map<string, RequirementChange>();
  for (let index = 0; index < sections.length; index++) {
    const heading = sections[index];
    const next = sections.at(index + 1);
    const change = readChange(text, heading, next, report);
    if (!change) continue;
    if (change.action !== "REMOVED") {
      checkScenarios(change, shown.slice(heading.end, next?.offset), report);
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
    reportLeftovers(proseOf(text), report);
  }
  return { ...fields, changes: [...changes.values()], problems };
}

function readChange(
  text: string,
  heading: Line,
  next: Line | undefined,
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
    title: text.slice(heading.offset + match[0].length - match[4].length, heading.end).trimEnd(),
    body: textBetween(text, heading, next),
    line: heading.number,
  };
}

/** `shown` is the text of the change from the end of its heading, with no code fence. */
function checkScenarios({ id, line }: RequirementChange, shown: string, report: Report): void {
  if (!HAS_SCENARIO.test(shown)) {
    report(line, `${id} has no scenario`, 'Add "### Scenario: <name>" with a WHEN and a THEN line');
  }
  for (const { word, heading } of LACKS_STEP) {
    for (const { number } of findLines(shown, heading)) {
      report(
        line + number - 1,
        `A scenario of ${id} has no ${word} line`,
        `Add "- ${word} …", with ${word} in capitals`,
      );
    }
  }
}

/** An open fence would hide every later change, and every later requirement of the spec. */
function reportOpenFence(text: string, report: Report): void {
  const lines = markdownLines(`${text}\nend`);
  const start = lines.at(lines.findLastIndex(({ fenced }) => !fenced) + 1);
  if (start) report(start.number, "The code fence is not closed", "End it with the same marks");
}
