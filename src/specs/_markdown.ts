import type { RepoFiles } from "../core/layout.ts";
import { parseMarkdown } from "../markdown/document.ts";
import { type MarkdownLine, markdownLines, mayHideText } from "../markdown/lines.ts";
import { blankOut } from "../markdown/spans.ts";
import { type Problem, problemsOf } from "../platform/errors.ts";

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

/** The lines of a text, in which code fences and HTML comments are blanked. */
export function proseLines(text: string): MarkdownLine[] {
  if (!mayHideText(text)) return markdownLines(text);
  const { codeBlocks, comments } = parseMarkdown(text);
  const hidden = [...codeBlocks.filter(({ fenced }) => fenced), ...comments];
  const lines = markdownLines(text);
  if (hidden.length === 0) return lines;
  const prose = blankOut(text, hidden);
  for (const line of lines) line.text = prose.slice(line.offset, line.offset + line.text.length);
  return lines;
}

/** The LF text from the end of one line to the start of another, without its outer newlines. */
export function textBetween(
  text: string,
  first: MarkdownLine,
  next: MarkdownLine | undefined,
): string {
  let start = first.offset + first.text.length;
  let end = next?.offset ?? text.length;
  while (start < end && text[start] === "\n") start++;
  while (start < end && text[end - 1] === "\n") end--;
  return text.slice(start, end);
}

/** Reports conflict markers, and blanks of a template that no one filled in. */
export function reportLeftovers(prose: readonly MarkdownLine[], report: Report): void {
  for (const { text, number } of prose) {
    if (text.startsWith("<<<<<<< ")) {
      report(number, "The file has a merge conflict", "Resolve it and remove the markers");
    } else if (text.includes("TODO(") && text.replace(/`[^`]*`/g, "").includes("TODO(")) {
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
