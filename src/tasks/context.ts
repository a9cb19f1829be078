// Reads PROJECT_CONTEXT.md, which is free prose in a usual shape.
import { parseMarkdown } from "../markdown/document.ts";
import { headingOf } from "../markdown/lines.ts";
import { blankOut } from "../markdown/spans.ts";
import { daysBetween, parseDate, today } from "../platform/clock.ts";
import { readText } from "../platform/files.ts";
import { linesOf } from "./body.ts";
import { withoutMarkers } from "./conflicts.ts";
import { realProjectPath, type TaskFolder } from "./folder.ts";

export const LAST_VERIFIED = /^[\s*_-]*last verified\b[\s*_]*:?(.*)$/i;
const BLANK_FIELD = /^[-*] \*\*[^*]+\*\*:?\s*$/;
const TABLE_RULE = /^\s*\|[\s|:-]+$/;

export interface ProjectContext {
  path: string;
  /** As `YYYY-MM-DD`, or as it is written where that is no date with one meaning. */
  last_verified: string | null;
  days_since_verified: number | null;
  /** Each paragraph, bullet and table row that says something. */
  sections: { title: string; items: string[] }[];
}

/**
 * The project's standing context by section, without comments; undefined if there is no such file.
 */
export function readContext(folder: TaskFolder): ProjectContext | undefined {
  const saved = readText(realProjectPath(folder, folder.context), folder.context);
  if (saved === undefined) return undefined;
  const text = withoutMarkers(saved);
  const hints = parseMarkdown(text).comments
    .filter(({ start }) => start === 0 || text[start - 1] === "\n");
  const lines = linesOf(blankOut(text, hints));
  const sections = [{ title: "", items: [] as string[] }];
  let written = "";
  lines.forEach((line, index) => {
    const heading = headingOf(line);
    const verified = LAST_VERIFIED.exec(line.text);
    const { items } = sections.at(-1)!;
    if (heading) sections.push({ title: heading.level > 1 ? heading.title : "", items: [] });
    else if (verified) written ||= verified[1].replace(/[_*]/g, "").trim();
    else if (TABLE_RULE.test(line.text)) items.pop();
    else if (items.length > 0 && lines[index - 1].text.trim() && !/^(?:[-*] |\|)/.test(line.text)) {
      items[items.length - 1] += ` ${line.text.trim()}`;
    } else if (line.text.trim()) items.push(line.text);
  });
  const date = parseDate(written) ?? parseDate(/^[\d/.-]*\d/.exec(written)?.[0] ?? "");
  return {
    path: folder.context,
    last_verified: date ?? (/\d/.test(written) ? written : null),
    days_since_verified: date === undefined ? null : daysBetween(date, today()),
    sections: sections
      .map(({ title, items }) => ({
        title,
        items: items.map((item) => item.trim()).filter(saysSomething),
      }))
      .filter(({ items }) => items.length > 0),
  };
}

/** Not a field left blank, a placeholder, or a line in italics that explains its section. */
function saysSomething(item: string): boolean {
  return !BLANK_FIELD.test(item) && !/^none\.?$/i.test(item) && !/^_[^_]*_$/.test(item);
}
