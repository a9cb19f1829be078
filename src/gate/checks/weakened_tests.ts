// Tests that a change deletes, skips or focuses. It reads lines, and parses no language.
import type { ChangedFile } from "../../git/diff.ts";
import { pathMatcher } from "../../platform/glob.ts";
import { plural } from "../../platform/text.ts";
import { changedTexts } from "../changed_texts.ts";
import { gateData, type Outcome, type Subject } from "../check.ts";
import type { GateFinding } from "../report.ts";

const KINDS = ["declares", "focuses", "skips", "may_skip"] as const;
type Kind = typeof KINDS[number];

interface Mark {
  kind: Kind;
  /** The line, with its spacing and quotes made uniform. */
  text: string;
  line: number;
}

interface TestFileChange {
  path: string;
  /** True if the file is gone, or has moved out of the tests. */
  gone: boolean;
  removed: Mark[];
  added: Mark[];
}

const WAIVE = 'give the reason under a heading "Waiver (weakened-tests)" in the pull request';
const LINE_START = 300;
const WORDS = {
  focuses: "focused, so that the others do not run",
  skips: "skipped",
  may_skip: "skipped on a condition",
};
let patterns: [Kind, RegExp][] | undefined;

/** Finds the tests that a change deletes, skips, focuses, or renames out of a runner's sight. */
export async function weakenedTests(
  { root, rules, changes, candidate }: Subject,
): Promise<Outcome> {
  if (!candidate.base) return { skipped: "a first push has no base to compare with" };
  const { names, inline, support } = gateData().tests;
  const isNamed = pathMatcher([...rules.project.config.paths.tests, ...names]);
  const isInline = pathMatcher(inline);
  const isSupport = pathMatcher(support);
  const holdsTests = (path: string): boolean =>
    (isNamed(path) || isInline(path)) && !isSupport(path);
  const relevant = ({ path, oldPath }: ChangedFile): boolean =>
    holdsTests(path) || holdsTests(oldPath);
  const hasTestName = pathMatcher(names);
  const files: TestFileChange[] = [];
  const unnamed: GateFinding[] = [];
  for await (const { change, before, after } of changedTexts(root, changes.filter(relevant))) {
    const stays = !change.deleted && holdsTests(change.path);
    const path = stays ? change.path : change.oldPath;
    const marks = compareTests(holdsTests(change.oldPath) ? before : "", stays ? after : "");
    files.push({ path, gone: !stays && isNamed(path), ...marks });
    if (stays && hasTestName(change.oldPath) && !hasTestName(path)) unnamed.push(lostName(change));
  }
  return { findings: [...weakenings(files), ...unnamed] };
}

/** Some runners take every file of a folder, and others go by the name. */
function lostName({ path, oldPath }: ChangedFile): GateFinding {
  return {
    level: "warning",
    path,
    message: `The file was ${oldPath}, and its name no longer marks it as a test`,
    hint: "Check that the test runner still finds it",
  };
}

/** The marks that a file loses and gains. One that only moves within the file is in neither. */
export function compareTests(before: string, after: string): { removed: Mark[]; added: Mark[] } {
  const old = marksOf(before);
  const now = marksOf(after);
  return { removed: without(old, tally(now)), added: without(now, tally(old)) };
}

/** The findings for all the test files of one change together. */
export function weakenings(files: readonly TestFileChange[]): GateFinding[] {
  // What leaves one file and turns up in another has only moved.
  const arrivals = tally(files.flatMap(({ added }) => added));
  const departures = tally(files.flatMap(({ removed }) => removed));
  return files.flatMap((file) => {
    const removed = without(file.removed, arrivals);
    const added = without(file.added, departures);
    return [...deletions(file, removed, added), ...newMarks(file.path, removed, added)];
  });
}

function deletions(file: TestFileChange, removed: Mark[], added: Mark[]): GateFinding[] {
  const lost = ofKind(removed, "declares");
  const gained = ofKind(added, "declares");
  const finding = (message: string): GateFinding[] => [
    { level: "error", path: file.path, message, hint: `Put it back, or ${WAIVE}` },
  ];
  const allMoved = lost.length === 0 && ofKind(file.removed, "declares").length > 0;
  if (file.gone && !allMoved) return finding("The test file is deleted, or moved out of the tests");
  // A renamed test is one lost and one gained.
  if (lost.length <= gained.length) return [];
  const examples = lost.slice(0, 3).map(({ text, line }) => `\`${text}\` (was line ${line})`);
  const fewer = plural(lost.length - gained.length, "test");
  return finding(`The file has ${fewer} fewer, with these deleted: ${examples.join(", ")}`);
}

function newMarks(path: string, removed: Mark[], added: Mark[]): GateFinding[] {
  return (["focuses", "skips", "may_skip"] as const).flatMap((kind) =>
    // A reworded mark is not a new one.
    ofKind(added, kind).slice(ofKind(removed, kind).length).map(({ text, line }): GateFinding => ({
      level: kind === "may_skip" ? "warning" : "error",
      path,
      line,
      message: `A test is ${WORDS[kind]}: \`${text}\``,
      hint: kind === "may_skip" ? "Check that CI runs it" : `Take the mark off, or ${WAIVE}`,
    }))
  );
}

function marksOf(source: string): Mark[] {
  patterns ??= KINDS.map((kind) => [kind, new RegExp(gateData().tests[kind].join("|"))]);
  let inComment = false;
  return source.split("\n").flatMap((raw, index) => {
    const text = raw.trim().slice(0, LINE_START).replace(/\s+/g, " ").replaceAll("'", '"');
    const commented = inComment || /^(?:\/\/|\/\*|#(?!\[))/.test(text);
    inComment = (inComment || /^\/\*(?:[*\s]|$|\w+\()/.test(text)) && !raw.includes("*/");
    if (commented) return [];
    // A mark inside a string is only spoken of.
    const code = raw.trim().slice(0, LINE_START)
      .replace(/(["'])(?:(?!\1)[^\\]|\\.)*\1/g, '""').replace(/\s+/g, " ");
    return patterns!.filter(([, pattern]) => pattern.test(code))
      .map(([kind]) => ({ kind, text, line: index + 1 }));
  });
}

function ofKind(marks: readonly Mark[], wanted: Kind): Mark[] {
  return marks.filter(({ kind }) => kind === wanted);
}

function tally(marks: readonly Mark[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { kind, text } of marks) counts.set(kind + text, (counts.get(kind + text) ?? 0) + 1);
  return counts;
}

/** The marks that `counts` has no match for. Each match is used up. */
function without(marks: readonly Mark[], counts: Map<string, number>): Mark[] {
  return marks.filter(({ kind, text }) => {
    const left = counts.get(kind + text) ?? 0;
    counts.set(kind + text, left - 1);
    return left <= 0;
  });
}
