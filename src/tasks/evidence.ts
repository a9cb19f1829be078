// What the disk says about an open step. Nothing here runs the project's checks.
import { join } from "node:path";
import type { FileStatus } from "../git/status.ts";
import { statOf } from "../platform/files.ts";
import { pathMatcher } from "../platform/glob.ts";
import { isPlainRelative } from "../platform/paths.ts";
import { linesOf, type Step, stepsOf, valuesOf } from "./body.ts";
import type { TaskFolder } from "./folder.ts";
import { openStepsOf } from "./invariants.ts";
import { type Origin, originsSince } from "./origins.ts";
import { changedBefore, filesOf } from "./step_files.ts";
import { isActive, type Task } from "./task.ts";
import { committedSince, type FileStatuses, parseAnchor } from "./work_tree.ts";

/** The rows of the reconcile table. `unknown` is for evidence that points to none. */
export type StepProgress = "not-started" | "mid-edit" | "unrecorded" | "unverified" | "unknown";

export interface FileEvidence {
  path: string;
  /** Null for a glob, and for a path outside the project. */
  exists: boolean | null;
  /** Since the anchor. Where git cannot tell, `newer` says that it was saved after the task file. */
  change: Exclude<FileStatus, "ignored"> | "unchanged" | "newer" | "unknown";
  /** Set where it differs from the anchor only by commits that are not the step's. */
  changed_elsewhere?: true;
}

export interface WorkTree {
  /** What is not committed, without `merging`. Undefined where git cannot tell. */
  changes: FileStatuses | undefined;
  /** The files that an unfinished merge brings in. */
  merging: readonly string[];
}

export interface StepEvidence {
  /** Whether the anchor names a commit of this repo. */
  anchor_found: boolean;
  evidence: FileEvidence[];
  row: StepProgress;
}

export interface LooseWork {
  /** Changed, and accounted for by no step. Null where git cannot tell. */
  unjournalled: string[] | null;
  /** Changed by a closed step of a live task, and not committed yet. */
  uncommitted: string[];
}

const UNVERIFIED =
  /\bun(?:verified|tested)\b|(?:\b(?:not|never|cannot|unable to)|n['’]t)(?: yet| be| been| able to)* (?:verif(?:y|ied)|test(?:ed)?|run|ran)\b|\breading only\b/i;

/** Compares a step's files with its anchor. What came in from other branches is not its work. */
export function evidenceOf(
  folder: TaskFolder,
  task: Task,
  step: Step,
  { changes: uncommitted, merging }: WorkTree,
): StepEvidence {
  const anchor = parseAnchor(valuesOf(step, "anchor")[0] ?? "");
  const committed = anchor && committedSince(folder, anchor);
  const before = changedBefore(step);
  let origins: Map<string, Origin> | undefined;
  const originOf = (name: string): Origin =>
    (origins ??= originsSince(folder, anchor!, task.path)).get(name) ?? "elsewhere";
  const evidence = filesOf(step).map((path): FileEvidence => {
    if (!isPlainRelative(path)) return { path, exists: null, change: "unknown" };
    const found = statOf(join(folder.project, path)) !== undefined;
    const exists = found || (/[*?]/.test(path) ? null : false);
    const covers = pathMatcher([path]);
    const among = (changes: FileStatuses | undefined): [string, FileStatus][] =>
      [...changes ?? []].filter(([name, kind]) => kind !== "ignored" && covers(name));
    const edited = among(uncommitted);
    const commits = among(committed);
    const change = (edited[0] ?? commits.find(([name]) => originOf(name) === "step"))?.[1];
    // Git cannot tell this step's change from the one that was there before it.
    if (change && before.includes(path)) {
      const newer = edited.some(([name]) => isNewer(folder, name, task));
      return { path, exists, change: newer ? "newer" : "unknown" };
    }
    // With no anchor, a file that git does not track may be far older than the step.
    const dated = committed !== undefined || change === "modified" || change === "deleted";
    if (change && change !== "ignored" && dated) return { path, exists, change };
    if (merging.some((name) => covers(name)) || commits.some(([n]) => originOf(n) === "unsure")) {
      return { path, exists, change: "unknown" };
    }
    if (commits.length > 0) return { path, exists, change: "unchanged", changed_elsewhere: true };
    const hidden = [...uncommitted ?? []].some(([name, kind]) =>
      kind === "ignored" && (name === path || (name.endsWith("/") && `${path}/`.startsWith(name)))
    );
    if (exists === false || (committed && !hidden)) return { path, exists, change: "unchanged" };
    // A file that is as it was committed has the time of its checkout, which says nothing.
    const isTimed = uncommitted === undefined || hidden || change !== undefined;
    return { path, exists, change: isTimed && isNewer(folder, path, task) ? "newer" : "unknown" };
  });
  return { anchor_found: committed !== undefined, evidence, row: rowOf(step, evidence) };
}

/** The uncommitted files outside the record that no open step declares. */
export function looseWork(
  folder: TaskFolder,
  tasks: readonly Task[],
  changes: FileStatuses | undefined,
): LooseWork {
  if (!changes) return { unjournalled: null, uncommitted: [] };
  const declared = pathMatcher(openStepsOf(tasks).flatMap(({ step }) => filesOf(step)));
  const loose = [...changes].filter(([path, kind]) =>
    kind !== "ignored" && !path.startsWith(`${folder.name}/`) && !declared(path)
  ).map(([path]) => path);
  const finished = tasks.filter(isActive).map((task) => ({
    task,
    covers: pathMatcher(stepsOf(linesOf(task.text)).flatMap(filesOf)),
  }));
  const isRecorded = (path: string): boolean =>
    finished.some(({ task, covers }) => covers(path) && !isNewer(folder, path, task));
  return {
    unjournalled: loose.filter((path) => !isRecorded(path)),
    uncommitted: loose.filter(isRecorded),
  };
}

function rowOf(step: Step, files: readonly FileEvidence[]): StepProgress {
  if (valuesOf(step, "note").some((note) => UNVERIFIED.test(note.replace(/\s+/g, " ")))) {
    return "unverified";
  }
  const count = (change: FileEvidence["change"]): number =>
    files.filter((file) => file.change === change).length;
  if (files.length === 0 || count("unknown") > 0) return "unknown";
  if (count("unchanged") === files.length) return "not-started";
  return count("unchanged") > 0 ? "mid-edit" : "unrecorded";
}

function isNewer({ project }: TaskFolder, path: string, task: Task): boolean {
  const saved = (name: string): number => statOf(join(project, name))?.mtime?.getTime() ?? 0;
  return saved(path) > saved(task.path);
}
