// The rules of a plan's text.
import type { Problem } from "../platform/errors.ts";
import { headingOf, type MarkdownLine } from "../platform/markdown.ts";
import { closest } from "../platform/suggest.ts";
import { proseLines, reporter, reportLeftovers } from "./_markdown.ts";
import type { Persona, PersonasFile } from "./personas.ts";

const RISKS = "Out of scope and risks";
const SECTIONS = [
  "Understanding",
  "Files to change",
  "Approach",
  "Acceptance criteria coverage",
  RISKS,
  "Open questions",
];

const JOB = /(?<![\w.-])([a-z][a-z0-9-]*)\.J\d+\b/g;
const PERSONAS_LINE = /^\s*(?:[-*+]\s+)?(?:\*\*|__)?Personas(?:\*\*|__)?:(?:\*\*|__)?(.*)$/is;
const SAYS_ASSUMED = /\b(?:assumed|assumption|unvalidated|not (?:yet |been )*validated)\b/i;

export interface Plan {
  path: string;
  lines: MarkdownLine[];
  /** The known personas that it names, by id or by a job. */
  serves: Persona[];
  /** What it names and the personas file lacks. */
  problems: Problem[];
}

export function parsePlan(text: string, path: string, file: PersonasFile): Plan {
  const lines = proseLines(text);
  const problems: Problem[] = [];
  const report = reporter(path, problems);
  const served = new Set<string>();
  const known = (id: string): boolean => file.personas.some((persona) => persona.id === id);
  const lacks = (line: number, noun: string, name: string, names: string[]): void => {
    const near = closest(name, names);
    report(
      line,
      `There is no ${noun} "${name}" in "${file.path}"`,
      !file.exists
        ? "Run `stone personas init`"
        : near && noun === "persona"
        ? `Did you mean "${near}"?`
        : `Add it there${names.length > 0 ? `, or use one of: ${names.join(", ")}` : ""}`,
    );
  };
  for (const [index, { text, number }] of lines.entries()) {
    for (const [job, id] of text.includes(".J") ? text.matchAll(JOB) : []) {
      const jobs = file.personas.find((persona) => persona.id === id)?.jobs ?? [];
      served.add(id);
      if (!jobs.includes(job)) lacks(number, "job", job, jobs);
    }
    const listed = PERSONAS_LINE.exec(text)?.[1];
    if (listed !== undefined) {
      for (const id of idsIn(listed.trim() || itemsBelow(lines, index))) {
        served.add(id);
        if (!known(id)) lacks(number, "persona", id, file.personas.map((persona) => persona.id));
      }
    } else if (text.includes("Personas:") && /(?<!`)Personas:/.test(text)) {
      for (const id of idsIn(text.split("Personas:")[1])) served.add(id);
      report(
        number,
        '"Personas:" is in the middle of a line, where its ids are not checked',
        "Start a line with it",
        "warning",
      );
    }
  }
  return { path, lines, serves: file.personas.filter(({ id }) => served.has(id)), problems };
}

/** No blank is left, the sections are in order, and the risk of serving only assumed personas. */
export function planRuleProblems({ path, lines, serves }: Plan): Problem[] {
  const problems: Problem[] = [];
  const report = reporter(path, problems);
  reportLeftovers(lines, report);
  const headings = lines.flatMap((line, index) => {
    const heading = line.text.includes("#") ? headingOf(line) : undefined;
    if (!heading) return [];
    const words = heading.title.toLowerCase().replace("&", "and").replace(/[-\s]+/g, " ");
    return [{ level: heading.level, words, index, line: line.number }];
  });
  const isNamed = (name: string) => ({ words }: { words: string }): boolean =>
    words.includes(name.toLowerCase());
  let at = -1;
  for (const name of SECTIONS) {
    const next = headings.findIndex((heading, index) => index > at && isNamed(name)(heading));
    if (next >= 0) {
      at = next;
      continue;
    }
    const early = headings.find(isNamed(name));
    report(
      (early ?? headings[at + 1] ?? headings[at])?.line ?? 1,
      early ? `The section "${name}" is out of order` : `The plan has no section "${name}"`,
      `A plan has, in order: ${SECTIONS.join(", ")}`,
    );
  }

  if (serves.length === 0 || serves.some(({ evidence }) => evidence !== "assumed")) return problems;
  const risks = headings.findLast(isNamed(RISKS)) ?? headings.findLast(isNamed("risk"));
  const end = risks &&
    headings.find(({ index, level }) => index > risks.index && level <= risks.level);
  const said = risks ? lines.slice(risks.index + 1, end?.index).map(({ text }) => text) : [];
  if (!saysAssumed(said.join(" ").replace(/\s+/g, " ").toLowerCase(), serves)) {
    const ids = serves.map(({ id }) => id).join(", ");
    report(
      risks?.line ?? 1,
      `The plan serves only assumed personas (${ids}), and its risks section does not say so`,
      `Under "${RISKS}", add: This plan serves only assumed personas: ${ids}.`,
    );
  }
  return problems;
}

function saysAssumed(text: string, serves: readonly Persona[]): boolean {
  const subjects = ["persona", ...serves.flatMap(({ id, name }) => [id, name.toLowerCase()])];
  return SAYS_ASSUMED.test(text) && subjects.some((word) => word && text.includes(word));
}

/** The ids in `shopper (assumed), clerk and admin.`, and none in `none`. */
function idsIn(list: string): string[] {
  const [sentence] = list.replace(/\([^()]*\)|[`*"']/g, " ").split(/\.(?:\s|$)|\s[-–—]\s|:/);
  const words = sentence.split(/[\s,;[\]]+/).filter((word) => !/^(?:|and|&)$|\.J\d+$/.test(word));
  return /^(?:none|n\/a)$/i.test(words[0]) ? [] : words;
}

/** The items of the list that follows a bare `Personas:` line. */
function itemsBelow(lines: readonly MarkdownLine[], index: number): string {
  const item = /^\s*[-*+]\s/.test(lines[index].text)
    ? /^\s+[-*+]\s+([^\s:]+)/
    : /^\s*[-*+]\s+([^\s:]+)/;
  const ids: string[] = [];
  for (let at = index + (lines[index + 1]?.text.trim() === "" ? 2 : 1); at < lines.length; at++) {
    const id = item.exec(lines[at].text)?.[1];
    if (id === undefined) break;
    ids.push(id.replace(/\.$/, ""));
  }
  return ids.join(", ");
}
