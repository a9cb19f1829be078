import { type Problem, problemsOf } from "../platform/errors.ts";
import { type MarkdownLine, markdownLines } from "../platform/markdown.ts";
import type { RepoFiles } from "../config/layout.ts";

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

/** The lines outside code fences. HTML comments are blanked, so that columns stay as they are. */
export function proseLines(text: string): MarkdownLine[] {
  let open = false;
  return markdownLines(text).filter(({ fenced }) => !fenced).map((line) => {
    if (!open && !line.text.includes("<!--")) return line;
    const shown = line.text.split(/(`[^`]*`|<!--|-->)/).map((piece) => {
      open ||= piece === "<!--";
      const hidden = open;
      open &&= piece !== "-->";
      return hidden ? " ".repeat(piece.length) : piece;
    });
    return { ...line, text: shown.join("") };
  });
}

/** The runs of lines that each begin at a start line. Lines before the first are left out. */
export function splitAt(
  lines: readonly MarkdownLine[],
  starts: (line: MarkdownLine) => boolean,
): MarkdownLine[][] {
  const runs: MarkdownLine[][] = [];
  for (const line of lines) {
    if (starts(line)) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs;
}

/** The text of lines, without the empty ones at either end. */
export function bodyOf(lines: readonly MarkdownLine[]): string {
  const filled = ({ text }: MarkdownLine): boolean => text !== "";
  return lines.slice(Math.max(0, lines.findIndex(filled)), lines.findLastIndex(filled) + 1)
    .map(({ text }) => text).join("\n");
}

/** Reports conflict markers, and blanks of a template that no one filled in. */
export function reportLeftovers(prose: readonly MarkdownLine[], report: Report): void {
  for (const { text: line, number } of prose) {
    if (line.startsWith("<<<<<<< ")) {
      report(number, "The file has a merge conflict", "Resolve it and remove the markers");
    } else if (line.includes("TODO(") && line.replace(/`[^`]*`/g, "").includes("TODO(")) {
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
