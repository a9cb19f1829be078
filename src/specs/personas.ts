// The personas file: a `## ` section a persona, whose fields are `- key: value` lines.
import type { Config } from "../config/config.ts";
import type { RepoFiles } from "../core/layout.ts";
import { parseMarkdown } from "../markdown/document.ts";
import { blankOut } from "../markdown/spans.ts";
import { type Problem, StoneError } from "../platform/errors.ts";
import { headingOf, type MarkdownLine } from "../markdown/lines.ts";
import { suggestion } from "../platform/suggest.ts";
import { proseLines, readOrReport, type Report, reporter, reportLeftovers } from "./_markdown.ts";

export interface Persona {
  id: string;
  name: string;
  who: string;
  /** The ids of its jobs. */
  jobs: string[];
  /** Null where the file says something else, which is an error. */
  evidence: "assumed" | "validated" | null;
  source: string | null;
  /** When, by whom and why the risk of an assumed persona was last accepted. */
  risk_accepted: string | null;
  line: number;
}

export interface PersonasFile {
  path: string;
  exists: boolean;
  personas: Persona[];
  problems: Problem[];
}

/** A list item with its wrapped lines, and the items below it. */
export interface Field {
  /** Lower-case; empty for an item with no `key:`. */
  key: string;
  value: string;
  line: number;
  lastLine: number;
  items: Field[];
}

export interface Section {
  name: string;
  line: number;
  fields: Field[];
}

const ID = /^[a-z][a-z0-9-]*$/;
const ITEM = /^(\s*)(?:[-*+]|\d+[.)])\s+(.*)$/s;
const KEY = /^[*_`]{0,2}([\w.-]*[a-z\d])[*_`]{0,2} ?:(?:\*\*|__)?(.*)$/is;
const JOB_PARTS = [/^when i\b/i, /, i want\b/i, /, so that \S/i];

/**
 * Reads the file that the config names. Its faults go into `problems`, and a missing file has none.
 */
export function readPersonas(files: RepoFiles, { paths }: Config): PersonasFile {
  const problems: Problem[] = [];
  const text = readOrReport(files, paths.personas, problems);
  if (text !== undefined) return parsePersonas(text, paths.personas);
  return { path: paths.personas, exists: problems.length > 0, personas: [], problems };
}

/** Faults go into `problems`. Of two personas with one id, the first counts. */
export function parsePersonas(text: string, path: string): PersonasFile {
  const problems: Problem[] = [];
  const report = reporter(path, problems);
  const sections = personaSections(text);
  if (sections.length === 0) {
    report(
      1,
      "The file has no persona",
      'Add a "## <name>" section, as `stone personas init` does',
    );
  }
  reportLeftovers(proseLines(text), report);
  const personas = new Map<string, Persona>();
  for (const section of sections) {
    const persona = readPersona(section, report);
    const first = personas.get(persona.id);
    if (first) {
      report(
        fieldOf(section, "id")!.line,
        `The id "${persona.id}" is also that of the persona on line ${first.line}`,
        "Give each persona its own id",
      );
    } else if (persona.id !== "") personas.set(persona.id, persona);
  }
  return { path, exists: true, personas: [...personas.values()], problems };
}

/** The persona with that id, in any case. It is an error if there is none. */
export function findPersona(
  { path, exists, personas, problems }: PersonasFile,
  id: string,
): Persona {
  const found = personas.find((persona) => persona.id === id.toLowerCase());
  if (found) return found;
  const ids = personas.map((persona) => persona.id);
  throw new StoneError(`Cannot find the persona "${id}" in "${path}"`, {
    problems,
    hint: !exists ? "Run `stone personas init`" : ids.length > 0 ? suggestion(id, ids) : undefined,
  });
}

/** Each section of level 2 with its fields, not yet checked. */
export function personaSections(text: string): Section[] {
  const lines = proseLines(text);
  const starts = lines.filter((line) => (headingOf(line)?.level ?? 3) <= 2);
  return starts.flatMap((start, index) => {
    const { level, title } = headingOf(start)!;
    const own = lines.slice(start.number, (starts.at(index + 1)?.number ?? Infinity) - 1);
    return level === 2
      ? [{ name: withoutComments(title), line: start.number, fields: readFields(own) }]
      : [];
  });
}

export function fieldOf({ fields }: Section, key: string): Field | undefined {
  return fields.find((field) => field.key === key);
}

/** The section's id without quotes; empty if it has none. */
export function idOf(section: Section): string {
  return fieldOf(section, "id")?.value.replace(/^["'`]|["'`]$/g, "") ?? "";
}

function withoutComments(title: string): string {
  return blankOut(title, parseMarkdown(title).comments).trim();
}

function readFields(lines: readonly MarkdownLine[]): Field[] {
  const fields: Field[] = [];
  let top: number | undefined;
  let open: Field | undefined;
  for (const { text, number } of lines) {
    const [, indent, content] = ITEM.exec(text) ?? [];
    if (content !== undefined) {
      const [, key = "", value = content] = KEY.exec(content) ?? [];
      open = { key: key.toLowerCase(), value: value.trim(), line: number, lastLine: 0, items: [] };
      top = Math.min(top ?? Infinity, indent.length);
      (indent.length > top ? fields.at(-1)!.items : fields).push(open);
    } else if (open && text.trim() !== "" && !text.startsWith("#")) {
      open.value += `${open.value && " "}${text.trim()}`;
    } else open = undefined;
    if (open) fields.at(-1)!.lastLine = number;
  }
  return fields;
}

function readPersona(section: Section, report: Report): Persona {
  const { name, line, fields } = section;
  const [idField, who, jobs, limits, evidence] = ["id", "who", "jobs", "limits", "evidence"]
    .map((key) => {
      const [first, second] = fields.filter((field) => field.key === key);
      if (!first) report(line, `The persona "${name}" has no "${key}"`, `Add "- ${key}: …"`);
      if (second) report(second.line, `"${key}" is also on line ${first.line}`, "Keep one");
      return first as Field | undefined;
    });
  const id = idOf(section);
  if (idField && !ID.test(id)) {
    report(
      idField.line,
      `The id "${id}" is not valid`,
      "Use lower-case letters, digits and hyphens, starting with a letter",
    );
  }
  if (who && textOf(who) === "") report(who.line, '"who" is empty', "Say who this person is");
  for (const key of limits ? ["device", "skill", "access"] : []) {
    const item = limits!.items.find((limit) => limit.key === key);
    if (item?.value) continue;
    report((item ?? limits!).line, `"limits" has no "${key}"`, `Add an indented "- ${key}: …"`);
  }
  const last = (key: string): string | null =>
    fields.filter((field) => field.key === key).map(textOf).at(-1) || null;
  return {
    id,
    name,
    who: who ? textOf(who) : "",
    jobs: jobs ? readJobs(jobs, id, report) : [],
    ...(evidence
      ? readEvidence(evidence, last("source"), report)
      : { evidence: null, source: null }),
    risk_accepted: last("risk_accepted"),
    line,
  };
}

function readJobs({ items, line }: Field, id: string, report: Report): string[] {
  if (items.length < 3 || items.length > 5) {
    report(line, `The persona needs 3 to 5 jobs, not ${items.length}`, "Indent one item a job");
  }
  const ids = new Set<string>();
  for (const { key, value, line } of items) {
    const [, owner, number] = /^(.+)\.j(\d+)$/.exec(key) ?? [];
    const isOwn = owner !== undefined && (owner === id || !ID.test(id));
    if (!isOwn || !hasInOrder(value.replace(/\s+/g, " "), JOB_PARTS)) {
      report(
        line,
        isOwn ? "The job is not in the form of a job" : `The job does not start with "${id}.J<n>:"`,
        `Write "${id}.J<n>: When I …, I want to …, so that …"`,
      );
    }
    if (!isOwn) continue;
    const job = `${owner}.J${number}`;
    if (ids.has(job)) report(line, `The job id ${job} is used twice`, "Give it a new number");
    ids.add(job);
  }
  return [...ids];
}

function readEvidence(
  field: Field,
  named: string | null,
  report: Report,
): Pick<Persona, "evidence" | "source"> {
  const [, word = "", rest = ""] = /^\W*(\w+)[^\p{L}\d]*(.*)$/su.exec(textOf(field)) ?? [];
  const evidence = word.toLowerCase();
  if (evidence === "assumed") return { evidence, source: null };
  if (evidence !== "validated") {
    report(field.line, `"evidence" cannot be "${field.value}"`, "Write assumed or validated");
    return { evidence: null, source: null };
  }
  const source = named ?? (rest.replace(/^([^(]*)\)\.?$/, "$1") || null);
  if (source === null) {
    report(field.line, "The validated persona has no source", 'Add "- source: …"', "warning");
  }
  return { evidence, source };
}

function textOf({ value, items }: Field): string {
  return [value, ...items.map((item) => item.key ? `${item.key}:${item.value}` : item.value)]
    .join(" ").trim();
}

function hasInOrder(text: string, parts: readonly RegExp[]): boolean {
  let from = 0;
  return parts.every((part) => {
    const at = text.slice(from).search(part);
    from += at + 1;
    return at >= 0;
  });
}
