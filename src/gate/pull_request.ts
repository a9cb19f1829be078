// Reads the text of a pull request or a ticket.
import { parseMarkdown } from "../markdown/document.ts";
import { headingOf, type MarkdownLine, markdownLines } from "../markdown/lines.ts";

export interface PullRequest {
  /** Undefined where it is not known, as before a pull request exists. */
  body?: string;
  /** True if the CI provider gave only the start of the body. */
  cut?: boolean;
  labels?: string[];
  ticket?: { path: string; text: string };
}

interface Section {
  title: string;
  line: number;
  /** What is below the title, without comments or the titles of inner sections. */
  text: string;
}

const PLACEHOLDER = /^(?:none|n\/?a|todo|tbd|-*)\.?$/i;
const BOLD_TITLE = /^(?:\*\*|__)([^*_]+)(?:\*\*|__):?$/;
const FIELD =
  /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(?:\[[ xX]\]\s+)?[*_]{0,3}([A-Za-z][\w -]{0,40})[*_]{0,3}:[*_]*(.*)$/s;

/** The sections under headings of any level, and under lines that are all bold. */
export function sectionsOf(text: string): Section[] {
  const lines = visibleLines(text);
  const sections: Section[] = [];
  let open: { level: number; section: Section }[] = [];
  for (const [index, line] of lines.entries()) {
    if (isUnderline(line)) continue;
    const heading = titleOf(line, lines[index + 1]);
    // A bold line may be all that a section says.
    const readers = open.filter(({ level }) => !heading || (heading.bold && level < heading.level));
    for (const { section } of readers) section.text += `${line.text}\n`;
    if (!heading) continue;
    sections.push({ title: heading.title, line: line.number, text: "" });
    open = open.filter(({ level }) => level < heading.level);
    open.push({ level: heading.level, section: sections.at(-1)! });
  }
  return sections.map((section) => ({ ...section, text: section.text.trim() }));
}

/** The `Name: value` lines, which may be list items or bold. A value may go on below its line. */
function fieldsOf(text: string, names: readonly string[]): Section[] {
  const wanted = names.map(plainWords);
  const fields: Section[] = [];
  let open: Section | undefined;
  for (const line of visibleLines(text)) {
    const [, title = "", value] = (!line.fenced && FIELD.exec(line.text)) || [];
    const boldTitle = BOLD_TITLE.exec(line.text.trim())?.[1];
    if (boldTitle && !plainWords(boldTitle).startsWith(`${plainWords(title)} `)) open = undefined;
    else if (wanted.includes(plainWords(title))) {
      fields.push(open = { title, line: line.number, text: value });
    } else if (headingOf(line) || (title && /^(?:\*\*)?[A-Za-z]/.test(line.text))) open = undefined;
    else if (open) open.text += `\n${line.text}`;
  }
  return fields;
}

/** The first word after `Name:` on its line, without code marks. */
export function fieldWord(text: string | undefined, name: string): string | undefined {
  const value = fieldsOf(text ?? "", [name])[0]?.text.replace(/^[ \t]+/, "") ?? "";
  return /^[`*"']*([^\s`*"',]+)/.exec(value)?.[1].replace(/\.$/, "");
}

/** The sections, or the fields among `known`, whose title has the words of `name`. */
export function partsNamed(text: string, name: string, known: readonly string[]): Section[] {
  const words = ` ${plainWords(name)} `;
  const named = ({ title }: Section): boolean => ` ${plainWords(title)} `.includes(words);
  return [...sectionsOf(text), ...fieldsOf(text, known)].filter(named)
    .map((part) => ({ ...part, text: part.text.trim() }));
}

/** True for text that only stands in for an answer, whatever its emphasis or list mark. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text.replace(/^[-*+] /, "").replace(/[*_`]/g, "").trim());
}

/** True for text that has a whole line `TODO(…)`, as a draft does where its author must write. */
export function isUnwritten(text: string): boolean {
  return markdownLines(text).some((line) => !line.fenced && /^\s*TODO\(.*\)\s*$/.test(line.text));
}

function plainWords(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

/** A template's hints are HTML comments, and say nothing about this change. */
function visibleLines(text: string): MarkdownLine[] {
  let visible = "";
  let from = 0;
  for (const { start, end } of parseMarkdown(text).comments) {
    visible += text.slice(from, start) + text.slice(start, end).replace(/[^\r\n]+/g, "");
    from = end;
  }
  return markdownLines((visible + text.slice(from)).replaceAll("\u00a0", " "));
}

function titleOf(
  line: MarkdownLine,
  next?: MarkdownLine,
): { level: number; title: string; bold?: boolean } | undefined {
  const title = line.text.trim();
  if (line.fenced || title === "" || title.startsWith("#")) return headingOf(line);
  if (next && isUnderline(next)) return { level: next.text.startsWith("=") ? 1 : 2, title };
  const bold = BOLD_TITLE.exec(title)?.[1];
  return bold ? { level: 7, title: bold, bold: true } : undefined;
}

/** Three hyphens are more often meant as a rule above a footer. */
function isUnderline({ text, fenced }: MarkdownLine): boolean {
  return !fenced && /^(?:={3,}|-{4,})\s*$/.test(text);
}
