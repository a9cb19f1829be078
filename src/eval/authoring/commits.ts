import { git } from "../../git/run.ts";
import type { PathMatcher } from "../../platform/glob.ts";

/** A larger change is too much to ask of an agent from a commit message. */
const MAX_CODE_LINES = 400;

export interface ChangedFile {
  path: string;
  deleted: boolean;
  executable: boolean;
}

export interface MinedCommit {
  id: string;
  parent: string;
  subject: string;
  /** The message below the subject, without its trailers. */
  body: string;
  tests: ChangedFile[];
  code: ChangedFile[];
  /** Why it cannot be a scenario, if that is known without running anything. */
  unfit?: string;
}

export interface Kinds {
  isTest: PathMatcher;
  isSource: PathMatcher;
  /** Agent files and evals, which no workspace takes from a commit. */
  isLeftOut: PathMatcher;
}

/** The commits of a range that changed both code and tests, newest first, from one run of git. */
export function commitsWithTests(
  root: string,
  range: string,
  max: number,
  kinds: Kinds,
): MinedCommit[] {
  const log = git(root, [
    "log",
    "--no-merges",
    "--no-renames",
    "--no-show-signature",
    "--raw",
    "--numstat",
    "-z",
    `--max-count=${max}`,
    "--format=%x01%H%x02%P%x02%s%x02%b%x02%(trailers)%x02",
    "--end-of-options",
    range,
    "--",
  ]);
  return log.split("\x01").slice(1).flatMap((record) => parseCommit(record, kinds) ?? []);
}

function parseCommit(
  record: string,
  { isTest, isSource, isLeftOut }: Kinds,
): MinedCommit | undefined {
  const [id, parent, subject, body, trailers, listing = ""] = record.split("\x02");
  const fields = listing.replace(/^[\0\n]+/, "").split("\0");
  const files: (ChangedFile & { plain: boolean })[] = [];
  let [codeLines, binaryCode] = [0, false];
  for (let index = 0; index < fields.length; index++) {
    if (fields[index].startsWith(":")) {
      const mode = fields[index].split(" ")[1];
      files.push({
        path: fields[++index],
        deleted: mode === "000000",
        executable: mode === "100755",
        plain: /^(?:000|100)/.test(mode),
      });
      continue;
    }
    const [, added, removed, path] = /^(\S+)\t(\S+)\t(.*)$/s.exec(fields[index]) ?? [];
    if (!path || isTest(path) || isLeftOut(path)) continue;
    if (added === "-") binaryCode = true;
    else if (isSource(path)) codeLines += Number(added) + Number(removed);
  }
  const kept = files.filter(({ path }) => !isLeftOut(path));
  const [tests, code] = [
    kept.filter(({ path }) => isTest(path)),
    kept.filter(({ path }) => !isTest(path)),
  ];
  if (
    !parent || !tests.some(({ deleted }) => !deleted) || !code.some(({ path }) => isSource(path))
  ) return undefined;
  const unfit = codeLines > MAX_CODE_LINES
    ? `it changes ${codeLines} lines of code, over the limit of ${MAX_CODE_LINES}`
    : binaryCode || kept.some(({ plain }) => !plain)
    ? "it changes a binary file, a symlink or a submodule"
    : undefined;
  return {
    id,
    parent,
    subject,
    body: body.replace(trailers.trim(), "").trim(),
    tests,
    code,
    unfit,
  };
}
