import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { paint } from "./terminal.ts";

/** A unified diff of two LF texts, with no final newline. */
export function unifiedDiff(
  before: string,
  after: string,
  beforeName: string,
  afterName: string,
): string {
  const patch = createTwoFilesPatch(beforeName, afterName, before, after, undefined, undefined, {
    context: 2,
    headerOptions: FILE_HEADERS_ONLY,
    maxEditLength: 5000,
  });
  return patch?.trimEnd() ?? `--- ${beforeName}\n+++ ${afterName}\n(too many changes to show)`;
}

/** Colours the lines of a unified diff, where the terminal takes colours. */
export function paintDiff(diff: string): string {
  const styles = { "+": "green", "-": "red", "@": "cyan" } as const;
  return diff.replace(/^[-+@].*$/gm, (line) => paint(styles[line[0] as keyof typeof styles], line));
}
