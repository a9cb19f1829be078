// What a change takes out of the source. A test may go with the code that it tests.
import type { ChangedFile } from "../../git/diff.ts";
import { changedTexts } from "../changed_texts.ts";
import { gateData } from "../check.ts";

export interface RemovedCode {
  /** True if a source file loses or replaces a line. */
  reworks: boolean;
  /** True if a test's text uses a name that the change removes. */
  isUsedIn(test: string): boolean;
}

/** A name of several words. A single word is too often shared by chance. */
const NAME = /\b(?=\w*(?:[a-z][A-Z]|[A-Za-z\d]_[A-Za-z\d]))\w{5,100}\b/g;
const DEFINED = /\b(?:def|func|function|fun|fn|class|struct|enum|interface|type)\s+(\w{4,100})\b/g;
const PROSE = /\.(?:md|mdx|rst|txt|adoc|snap|lock|sum|svg)$/i;

/** A name counts as removed if a file that shrinks loses it, and no changed file has it afterwards. */
export async function removedCode(
  root: string,
  changes: readonly ChangedFile[],
): Promise<RemovedCode> {
  const removed = new Set<string>();
  const kept = new Set<string>();
  let reworks = false;
  for await (const texts of changedTexts(root, changes.filter(({ path }) => !PROSE.test(path)))) {
    const [before, after] = [texts.before, texts.after].map(codeOf);
    reworks ||= !keepsAll(before, after);
    for (const word of wordsOf(after.join("\n"))) kept.add(word);
    if (after.length >= before.length) continue;
    const old = before.join("\n");
    for (const [name] of old.matchAll(NAME)) removed.add(name);
    for (const [, name] of old.matchAll(DEFINED)) removed.add(name);
  }
  return {
    reworks,
    isUsedIn: (test) => wordsOf(test).some((word) => removed.has(word) && !kept.has(word)),
  };
}

/** The lines that are neither empty nor comments, up to the file's own tests. */
function codeOf(text: string): string[] {
  const [code] = text.split(new RegExp(gateData().tests.inline_start.join("|"), "m"), 1);
  return code.split("\n").map((line) => line.trim()).filter((line) =>
    !/^(?:\/\/|\/?\*|# |$)/.test(line)
  );
}

/** True if `after` is `before` with lines added, and no other change. */
function keepsAll(before: readonly string[], after: readonly string[]): boolean {
  return after.reduce((kept, line) => line === before[kept] ? kept + 1 : kept, 0) === before.length;
}

function wordsOf(text: string): string[] {
  return text.match(/\w+/g) ?? [];
}
