// The `files:` of a step: paths, folders or globs from the project's folder.
import { posix } from "node:path";
import { pathMatcher } from "../platform/glob.ts";
import { type Step, valuesOf } from "./body.ts";
import { oneLine } from "./values.ts";

const NO_FILES = /^(?:none|n\/a|-|)$/i;
const REMARK = / \([^()]*\)$/;

/** The bullet for those of a step's files that differed from its anchor before it was opened. */
export const CHANGED_BEFORE = "changed before";

export const filesOf = (step: Step): string[] => namesOf(step, "files");

export const changedBefore = (step: Step): string[] => namesOf(step, CHANGED_BEFORE);

function namesOf(step: Step, key: string): string[] {
  return valuesOf(step, key).flatMap((value) => splitFiles(value.replace(/\n\s*[-*] /g, ",")));
}

/** Splits at commas. Backticks keep a name whole; outside them `(new)` after a name is a remark. */
export function splitFiles(value: string): string[] {
  const names = (oneLine(value).match(/(?:`[^`]*`|[^,])+/g) ?? []).map((item) =>
    /^\s*`([^`]+)`/.exec(item)?.[1] ?? item.trim().replace(/^[-*] /, "").replace(REMARK, "")
  );
  return names.filter((name) => !NO_FILES.test(name)).map((name) =>
    posix.normalize(name.replaceAll("\\", "/"))
  );
}

/** The value of a step's `files`, which `splitFiles` reads back as the same list. */
export function joinFiles(files: readonly string[]): string {
  return files.map((file) => splitFiles(file)[0] === file ? file : `\`${file}\``).join(", ") ||
    "none";
}

/** The entries of either list that the other list covers. */
export function overlapOf(first: readonly string[], second: readonly string[]): string[] {
  const covered = (files: readonly string[], by: readonly string[]): string[] => {
    const matches = pathMatcher(by);
    return files.filter((file) => matches(file));
  };
  return [...new Set([...covered(first, second), ...covered(second, first)])];
}
