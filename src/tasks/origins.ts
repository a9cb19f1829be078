// Which commits since a step's anchor are its work, and which a rebase, merge or pull brought in.
import { currentBranch } from "../git/head.ts";
import { type LoggedCommit, readLogSync } from "../git/log.ts";
import { commitsOnNoOtherBranch } from "../git/other_branches.ts";
import { type Authorship, commitsMadeOn } from "../git/reflog.ts";
import type { TaskFolder } from "./folder.ts";
import { type Anchor, askGit, prefixOf } from "./work_tree.ts";

export type Origin = "step" | "unsure" | "elsewhere";

/** What is known of the commits between an anchor and HEAD. */
interface Clues {
  /** The task's file, from the top of the repo. */
  taskPath: string;
  /** The first commit that holds the open step, if it is committed. */
  recording: LoggedCommit | undefined;
  /** The ids of that commit and of those that descend from it. */
  afterRecording: Set<string>;
  /** The ids of the commits that no branch holds which lacks the step. */
  onlyHere: Set<string>;
  madeHere: Authorship[] | undefined;
}

/**
 * By path from the project's folder, the files that the step's commits changed, or may have. A file
 * that differs from the anchor and is not listed was changed elsewhere.
 */
export function originsSince(
  folder: TaskFolder,
  anchor: Anchor,
  taskFile: string,
): Map<string, Origin> {
  const prefix = prefixOf(folder);
  const origins = new Map<string, Origin>();
  askGit(folder, (root) => {
    const range = `${anchor.sha}..HEAD`;
    // A rebase copies the commits from before the anchor too.
    const earlier = new Set(readLogSync(root, { from: `HEAD..${anchor.sha}` }).map(identityOf));
    const log = readLogSync(root, { from: range, files: "named" });
    const commits = log.filter((commit) => !earlier.has(identityOf(commit)));
    const taskPath = prefix + taskFile;
    const recording = commits.findLast(({ files }) => files.some(({ path }) => path === taskPath));
    const own = [...new Set([anchor.branch, currentBranch(root)])].flatMap((name) => name ?? []);
    const logs = own.map((branch) => commitsMadeOn(root, branch));
    const clues: Clues = {
      taskPath,
      recording,
      afterRecording: descendantsOf(recording, log),
      onlyHere: commitsOnNoOtherBranch(root, range, own, recording?.id),
      madeHere: logs.some(Boolean) ? logs.flatMap((made) => made ?? []) : undefined,
    };
    for (const commit of commits) {
      const origin = originOf(commit, clues);
      for (const { path } of origin === "elsewhere" ? [] : commit.files) {
        const name = path.slice(prefix.length);
        if (path.startsWith(prefix) && origins.get(name) !== "step") origins.set(name, origin);
      }
    }
  });
  return origins;
}

function originOf(commit: LoggedCommit, clues: Clues): Origin {
  const { recording, madeHere } = clues;
  const isMadeHere = (one: LoggedCommit): boolean =>
    madeHere?.some((made) => isSameMoment(made, one) && made.subject === subjectOf(one)) ?? false;
  if (commit.files.some(({ path }) => path === clues.taskPath) || isMadeHere(commit)) return "step";
  if (!clues.onlyHere.has(commit.id)) return "elsewhere";
  // A rebase can reword a commit without a line in the branch's log.
  if (madeHere?.some((made) => isSameMoment(made, commit))) return "unsure";
  if (!recording) return madeHere ? "elsewhere" : "unsure";
  if (commit.authorName !== recording.authorName) return "elsewhere";
  // In a clone that took the work over, the commits of the step's author are all there is to go by.
  if (!isMadeHere(recording)) return "step";
  return clues.afterRecording.has(commit.id) ? "unsure" : "elsewhere";
}

function descendantsOf(first: LoggedCommit | undefined, log: readonly LoggedCommit[]): Set<string> {
  const found = new Set(first ? [first.id] : []);
  // The log is in the order of dates, which can put a child before its parent.
  for (let size = 0; size < found.size;) {
    size = found.size;
    for (const { id, parents } of log.toReversed()) {
      if (parents.some((parent) => found.has(parent))) found.add(id);
    }
  }
  return found;
}

function identityOf(commit: LoggedCommit): string {
  return `${commit.authorName}\n${commit.authored}\n${subjectOf(commit)}`;
}

function isSameMoment(made: Authorship, { authorName, authored }: LoggedCommit): boolean {
  return made.authored === authored && made.authorName === authorName;
}

/** With single spaces, as a branch's log has it. */
function subjectOf({ message }: LoggedCommit): string {
  return message.split("\n", 1)[0].replace(/[ \t\r]+/g, " ").trim();
}
