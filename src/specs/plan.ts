// The rules of a plan's text.
import { headingOf, type MarkdownLine } from "../markdown/lines.ts";
import type { Problem } from "../platform/errors.ts";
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

const MAX_LISTED = 100;
const JOB = /(?<![\w.-])([a-z][a-z0-9-]*)\.J\d+\b/g;
const PERSONAS_LINE = /^\s*(?:[-*+]\s+)?(?:\*\*|__)?Personas(?:\*\*|__)?:(?:\*\*|__)?(.*)$/is;
const SAYS_ASSUMED = /\b(?:assumed|assumption|unvalidated|not (?:yet |been )*validated)\b/i;

export interface Plan {
  path: string;
  /** Its lines, with code fences and comments blanked. */
  prose: MarkdownLine[];
  /** The known personas that it names, by id or by a job. */
  serves: Persona[];
  /** What it names and the personas file lacks. */
  problems: Problem[];
}

/** Finds whom a plan serves. A persona or job that `file` does not have goes into `problems`. */
export function parsePlan(text: string, path: string, file: PersonasFile): Plan {
  const prose = proseLines(text);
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
  for (const line of prose.filter(({ text }) => /\.J\d|personas/i.test(text))) {
    const { text, number } = line;
    for (const [job, id] of text.includes(".J") ? text.matchAll(JOB) : []) {
      const jobs = file.personas.find((persona) => persona.id === id)?.jobs ?? [];
      served.add(id);
      if (!jobs.includes(job)) lacks(number, "job", job, jobs);
    }
    const listed = PERSONAS_LINE.exec(text)?.[1];
    if (listed !== undefined) {
      for (const id of idsIn(listed.trim() || itemsBelow(prose, line))) {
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
  return { path, prose, serves: file.personas.filter(({ id }) => served.has(id)), problems };
}

/** No blank is left, the sections are in order, and the risk of serving only assumed personas. */
export function planRuleProblems({ path, prose, serves }: Plan): Problem[] {
  const problems: Problem[] = [];
  const report = reporter(path, problems);
  reportLeftovers(prose, report);
  const headings = prose.filter(headingOf);
  const titles = headings.map(({ text }) =>
    text.toLowerCase().replace("&", "and").replace(/-|\s\s+/g, " ")
  );
  let at = -1;
  for (const name of SECTIONS) {
    const words = name.toLowerCase();
    const next = titles.findIndex((title, index) => index > at && title.includes(words));
    if (next >= 0) {
      at = next;
      continue;
    }
    const early = headings.find((_, index) => titles[index].includes(words));
    report(
      (early ?? headings[at + 1] ?? headings[at])?.number ?? 1,
      early ? `The section "${name}" is out of order` : `The plan has no section "${name}"`,
      `A plan has, in order: ${SECTIONS.join(", ")}`,
    );
  }

  if (serves.length === 0 || serves.some(({ evidence }) => evidence !== "assumed")) return problems;
  const titled = (words: string): MarkdownLine | undefined =>
    headings.findLast((_, index) => titles[index].includes(words));
  const levelOf = (line: MarkdownLine): number => headingOf(line)?.level ?? 6;
  const risks = titled(RISKS.toLowerCase()) ?? titled("risk");
  const end = risks &&
    headings.find((line) => line.number > risks.number && levelOf(line) <= levelOf(risks));
  const said = (risks ? prose.slice(risks.number, end && end.number - 1) : []).map(({ text }) =>
    text
  ).join(" ");
  if (!saysAssumed(said.replace(/\s+/g, " ").toLowerCase(), serves)) {
    const ids = serves.map(({ id }) => id).join(", ");
    report(
      risks?.number ?? 1,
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
function itemsBelow(prose: readonly MarkdownLine[], { text, number }: MarkdownLine): string {
  const item = /^\s*[-*+]\s/.test(text) ? /^\s+[-*+]\s+([^\s:]+)/ : /^\s*[-*+]\s+([^\s:]+)/;
  const first = prose[number]?.text === "" ? number + 1 : number;
  const below = prose.slice(first, first + MAX_LISTED);
  const ids = below.map((line) => item.exec(line.text)?.[1].replace(/\.$/, ""));
  return ids.slice(0, [...ids, undefined].indexOf(undefined)).join(", ");
}
