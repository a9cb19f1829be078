import { markdownText } from "./lines.ts";

/** A Markdown table whose cells stay text. */
export function markdownTable(
  header: readonly string[],
  rows: readonly (readonly string[])[],
): string {
  return [header, header.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map(markdownText).join(" | ")} |`).join("\n");
}

/** The cells of one line of a table, with escapes undone; undefined for any other line. */
export function tableCells(line: string): string[] | undefined {
  const text = line.trim();
  if (!text.startsWith("|")) return undefined;
  const cells = [""];
  for (const [piece] of text.slice(1).matchAll(/\\[^a-zA-Z\d\s]|[^\\|]+|[\\|]/g)) {
    if (piece === "|") cells.push("");
    else cells[cells.length - 1] += piece.replace(/^\\(?=.)/, "");
  }
  if (cells.at(-1) === "") cells.pop();
  return cells.map((cell) => cell.trim());
}
