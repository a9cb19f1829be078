import type { RepoFiles } from "../core/layout.ts";
import { type MarkdownLine, markdownLines } from "../markdown/lines.ts";
import { type Problem, problemsOf } from "../platform/errors.ts";

export interface Line extends MarkdownLine {
  /** The offset of its line end. */
  end: number;
}

export type Report = (
  line: number,
  message: string,
  hint: string,
  level?: Problem["level"],
) => void;

/** Adds findings about one file to `problems`. */
export function reporter(path: string, problems: Problem[]): Report {
  return (line, message, hint, level = "error") => {
    problems.push({ level, path, line, message, hint });
  };
}

/** A file's text. One that cannot be read becomes a finding, so that it hides no other. */
export function readOrReport(
  files: RepoFiles,
  path: string,
  problems: Problem[],
): string | undefined {
  try {
    return files.read(path);
  } catch (error) {
    problems.push(...problemsOf(error, path));
    return undefined;
  }
}

/** LF text with its code fences blanked. Every offset stays as it is. */
export function withoutFences(text: string): string {
  if (!text.includes("```") && !text.includes("~~~")) return text;
  return markdownLines(`${text}\n`).map(({ text, fenced }) => fenced ? blank(text) : text).join(
    "\n",
  );
}

/** LF text with its code fences and HTML comments blanked. */
export function proseOf(text: string): string {
  const shown = withoutFences(text);
  if (!shown.includes("<!--")) return shown;
  return shown.replace(
    /`[^`\n]*`|<!--[^]*?(?:-->|$)/g,
    (part) => part[0] === "`" ? part : blank(part),
  );
}

/**
 * The lines of LF text on which a global pattern matches. Most lines of a document are of no
 * interest, and making nothing of them is what keeps a check of hundreds of files quick.
 */
export function findLines(text: string, pattern: RegExp): Line[] {
  const lines: Line[] = [];
  let number = 1;
  let offset = 0;
  pattern.lastIndex = 0;
  while (pattern.test(text)) {
    let end = text.indexOf("\n", offset);
    for (; end >= 0 && end < pattern.lastIndex; number++) {
      end = text.indexOf("\n", offset = end + 1);
    }
    if (end < 0) end = text.length;
    lines.push({ text: text.slice(offset, end), number, offset, end, fenced: false });
    pattern.lastIndex = end + 1;
  }
  return lines;
}

/** The text from the end of one line to the start of another, without its outer newlines. */
export function textBetween(text: string, first: Line, next: Line | undefined): string {
  let start = first.end;
  let end = next?.offset ?? text.length;
  while (start < end && text[start] === "\n") start++;
  while (start < end && text[end - 1] === "\n") end--;
  return text.slice(start, end);
}

/** Reports conflict markers, and blanks of a template that no one filled in. */
export function reportLeftovers(prose: string, report: Report): void {
  if (!prose.includes("TODO(") && !prose.includes("<<<<<<< ")) return;
  for (const { text, number } of findLines(prose, /^<{7} |TODO\(/gm)) {
    if (text.startsWith("<<<<<<< ")) {
      report(number, "The file has a merge conflict", "Resolve it and remove the markers");
    } else if (text.replace(/`[^`]*`/g, "").includes("TODO(")) {
      report(number, "The line still has a TODO(…) blank", "Fill it in, or delete it");
    }
  }
}

/** A person's words as one line that opens no comment and is taken for no blank. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim().replaceAll("<!--", "&lt;!--").replaceAll(
    "TODO(",
    "TODO (",
  );
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}
