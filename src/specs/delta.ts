import { isRecord } from "../platform/data.ts";
import { type Problem, problemsOf } from "../platform/errors.ts";
import { splitFrontMatter } from "../platform/front_matter.ts";
import { headingOf, type MarkdownLine, markdownLines } from "../platform/markdown.ts";
import { parseYaml } from "../platform/yaml.ts";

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

export interface Delta {
  /** Set once the delta is applied. */
  applyOrder: number | undefined;
  changes: Change[];
  problems: Problem[];
}

type Report = (line: number, message: string, hint: string) => void;

const CHANGE = /^## (ADDED|MODIFIED|REMOVED) +([a-z][a-z0-9-]*)\.R([1-9]\d{0,14}): *(\S.*)$/;

/** Parses the LF text of a spec delta, and reports every format error. It replays nothing. */
export function parseDelta(text: string, path: string): Delta {
  const problems: Problem[] = [];
  const report: Report = (line, message, hint) => {
    problems.push({ level: "error", path, line, message, hint });
  };
  const { head, body } = splitFrontMatter(text);
  let applyOrder: number | undefined;
  try {
    if (head !== undefined) applyOrder = readApplyOrder(head, path, report);
    else if (/^---[ \t]*\n/.test(text)) {
      report(1, "The front matter is not closed", 'End it with a line "---"');
    }
  } catch (error) {
    problems.push(...problemsOf(error, path));
  }

  const lines = markdownLines(text).filter(({ offset }) => offset >= text.length - body.length);
  const sections = split(lines, ({ text, fenced }) => !fenced && text.startsWith("## "));
  const changes = new Map<string, Change>();
  for (const change of sections.flatMap((section) => readChange(section, report))) {
    const first = changes.get(change.id);
    if (!first) changes.set(change.id, change);
    else report(change.line, `${change.id} is also changed on line ${first.line}`, "Keep one");
  }
  if (sections.length === 0) {
    report(1, "The delta has no change", 'Add a heading such as "## ADDED cart.R1: Add an item"');
  }
  return { applyOrder, changes: [...changes.values()], problems };
}

function readApplyOrder(head: string, path: string, report: Report): number | undefined {
  const source = parseYaml(head, path, 2);
  if (source.data === null) return undefined;
  if (!isRecord(source.data)) {
    report(2, "The front matter must be a map", 'Write it as "key: value" lines');
    return undefined;
  }
  const order = source.data.apply_order ?? undefined;
  if (order === undefined || (Number.isInteger(order) && Number(order) >= 1)) {
    return order as number | undefined;
  }
  report(
    source.lineOf(["apply_order"]) ?? 2,
    '"apply_order" must be a whole number of 1 or more',
    "Leave it to `stone spec apply`",
  );
  return undefined;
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
    body: lines.map(({ text }) => text).slice(
      Math.max(0, lines.findIndex(({ text }) => text !== "")),
      lines.findLastIndex(({ text }) => text !== "") + 1,
    ).join("\n"),
    line: heading.number,
  };
  if (action !== "REMOVED") checkScenarios(change, lines, report);
  return [change];
}

function checkScenarios({ id, line }: Change, lines: MarkdownLine[], report: Report): void {
  const scenarios = split(lines, (item) => (headingOf(item)?.level ?? 4) <= 3)
    .filter(([heading]) => /^### +Scenario: *\S/.test(heading.text));
  if (scenarios.length === 0) {
    report(line, `${id} has no scenario`, 'Add "### Scenario: <name>" with a WHEN and a THEN line');
  }
  for (const [heading, ...steps] of scenarios) {
    for (const word of ["WHEN", "THEN"]) {
      const step = new RegExp(`^\\s*(?:[-*+]\\s+)?(?:\\*\\*)?${word}\\b`);
      if (steps.some(({ text, fenced }) => !fenced && step.test(text))) continue;
      report(heading.number, `A scenario of ${id} has no ${word} line`, `Add "- ${word} …"`);
    }
  }
}

/** The runs of lines that each begin at a start line. Lines before the first are left out. */
function split(lines: MarkdownLine[], starts: (line: MarkdownLine) => boolean): MarkdownLine[][] {
  const runs: MarkdownLine[][] = [];
  for (const line of lines) {
    if (starts(line)) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs;
}
