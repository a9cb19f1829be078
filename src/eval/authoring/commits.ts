import { dirname, extname } from "node:path";
import { type LoggedCommit, type LoggedFile, readLogSync } from "../../git/log.ts";
import type { PathMatcher } from "../../platform/glob.ts";
import { toLf } from "../../platform/text.ts";

/** A larger change is too much to ask of an agent from a commit message. */
const MAX_CODE_LINES = 400;

export interface ChangedFile {
  path: string;
  deleted: boolean;
  executable: boolean;
  /** Whether it is code, and no test, document or setting. */
  isSource: boolean;
}

export interface MinedCommit {
  id: string;
  parent: string;
  subject: string;
  /** The message below the subject, without its trailers. */
  body: string;
  tests: ChangedFile[];
  code: ChangedFile[];
  /** The agent files that it wrote to. Today's version of them may describe the change. */
  instructions: string[];
  /** Why it cannot be a scenario, if that is known without running anything. */
  unfit?: string;
}

export interface Kinds {
  isTest: PathMatcher;
  isSource: PathMatcher;
  /** Agent files and evals, which no workspace takes from a commit. */
  isLeftOut: PathMatcher;
  isAgentFile: PathMatcher;
}

/** The commits of a range that changed both code and tests, newest first, from one run of git. */
export function commitsWithTests(
  root: string,
  range: string,
  max: number,
  kinds: Kinds,
): MinedCommit[] {
  const query = { from: range, only: "non-merges", max, trailers: true, files: "counted" } as const;
  return readLogSync(root, query).flatMap((commit) => minedCommit(commit, kinds) ?? []);
}

function minedCommit(
  { id, parents: [parent], message, trailers, files }: LoggedCommit,
  { isTest, isSource, isLeftOut, isAgentFile }: Kinds,
): MinedCommit | undefined {
  const kept = files.filter(({ path }) => !isLeftOut(path));
  const tests = kept.filter(({ path }) => isTest(path));
  const code = kept.filter(({ path }) => !isTest(path));
  // Where tests sit beside the code, as in Go, `paths.source` may well lack the top folder.
  const placeOf = (path: string): string => `${dirname(path)}/*${extname(path)}`;
  const tested = new Set(tests.map(({ path }) => placeOf(path)));
  const source = code.filter(({ path }) => isSource(path) || tested.has(placeOf(path)));
  if (!parent || tests.every(({ status }) => status === "D") || source.length === 0) {
    return undefined;
  }
  const codeLines = source.reduce((sum, { lines = 0 }) => sum + lines, 0);
  const unfit = codeLines > MAX_CODE_LINES
    ? `it changes ${codeLines} lines of code, over the limit of ${MAX_CODE_LINES}`
    : code.some(({ binary }) => binary) || kept.some(({ mode }) => !/^(?:000|100)/.test(mode))
    ? "it changes a binary file, a symlink or a submodule"
    : undefined;
  const [title, ...paragraphs] = toLf(message).trim().split("\n\n");
  const changedFile = (file: LoggedFile): ChangedFile => ({
    path: file.path,
    deleted: file.status === "D",
    executable: file.mode === "100755",
    isSource: source.includes(file),
  });
  return {
    id,
    parent,
    subject: title.replace(/\s*\n/g, " "),
    body: paragraphs.join("\n\n").replace(trailers.trim(), "").trim(),
    tests: tests.map(changedFile),
    code: code.map(changedFile),
    instructions: files.filter(({ path, status }) => status !== "D" && isAgentFile(path))
      .map(({ path }) => path),
    unfit,
  };
}
