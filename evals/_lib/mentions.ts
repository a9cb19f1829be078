import { addedText } from "./changes.ts";
import type { Run } from "./grader.ts";

/** By name, a case-blind pattern. */
type Facts = Record<string, string>;

/**
 * Looks for facts in the agent's report and in what it wrote, under any heading and in any file.
 * With `files_only`, a fact in the report does not count.
 */
export function mentions(
  { all, forbidden = {}, files_only }: { all: Facts; forbidden?: Facts; files_only?: boolean },
  run: Run,
): string[] {
  const text = `${files_only ? "" : run.report}\n${addedText(run)}`;
  const has = (pattern: string): boolean => new RegExp(pattern, "ims").test(text);
  return [
    ...Object.keys(all).filter((name) => !has(all[name])).map((name) => `Missed: ${name}`),
    ...Object.keys(forbidden).filter((name) => has(forbidden[name])).map((name) =>
      `Wrong: ${name}`
    ),
  ];
}
