// What every command that writes plans, and the one place that carries such a plan out.
import { basename, dirname, join, resolve } from "node:path";
import { encodeText, type Encoding, type SavedText } from "../platform/encoding.ts";
import { readSaved, removeAndPrune } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { locatorInside, realPath, resolveInside } from "../platform/paths.ts";
import { type Content, type StagedFile, stageFile, writing } from "../platform/staged_file.ts";
import { withLineEndsOf } from "../platform/text.ts";
import { undoableChange, undoableMove } from "./undo.ts";

/** One file's change, as plain data. */
export interface FileChange {
  /** From the root. A write follows a symlink; a removal or a move takes the link itself. */
  path: string;
  action: "create" | "update" | "remove" | "move";
  /** The text as it is saved, with its own line ends; undefined where there is none. */
  before?: string;
  after?: string;
  /** How `after` is saved. UTF-8 by default. */
  encoding?: Encoding;
  /** What is written in place of `after`: bytes, a copy of another file, or a symlink. */
  content?: Content;
  /** By default a file keeps its mode. */
  mode?: number;
  /** Where a moved file goes. */
  to?: string;
}

export interface ApplyOptions {
  /** Folders that stay even if a removal leaves them empty, as absolute paths. */
  keepFolders?: readonly string[];
  /** Lets a path leave the root. A linked work tree keeps git's hooks outside, and a run's folder may lie there too. */
  anywhere?: boolean;
}

/** The change that turns a file as it was read into `after`, or removes it for undefined. */
export function fileChange(
  path: string,
  saved: SavedText | undefined,
  after: string | undefined,
): FileChange {
  const action = after === undefined ? "remove" : saved ? "update" : "create";
  return { path, action, before: saved?.text, after, encoding: saved?.encoding };
}

/** The change that gives a file this LF text, in the encoding and line ends that it has now. */
export function textChange(root: string, path: string, text: string | undefined): FileChange {
  const saved = readSaved(resolveInside(root, path), path);
  return fileChange(path, saved, text && withLineEndsOf(saved?.text ?? "", text));
}

/**
 * Carries out `changes` in order, under the lock. All new content is written beside its place
 * before any file is touched, so a full disk or a refused path changes nothing and leaves nothing.
 * Each file then changes in one step: after a kill it is old or new, and never a part.
 */
export function applyChanges(
  root: string,
  changes: readonly FileChange[],
  options: ApplyOptions = {},
): void {
  if (changes.length === 0) return;
  withLock(root, () => {
    const staged = new Map<string, StagedFile>();
    try {
      for (const step of prepareSteps(root, changes, options, staged)) step();
    } catch (error) {
      for (const file of [...staged.values()].reverse()) file.discard();
      throw error;
    }
  });
}

/** Stages each write into `staged`, by its real path, and returns the steps that are left. */
function prepareSteps(
  root: string,
  changes: readonly FileChange[],
  { keepFolders, anywhere }: ApplyOptions,
  staged: Map<string, StagedFile>,
): (() => void)[] {
  const locate = locatorInside(root);
  const follow = (path: string): string =>
    anywhere ? realPath(resolve(root, path)) : locate(path).path;
  const itself = (path: string): string => join(follow(dirname(path)), basename(path));
  const vacated = new Set<string>();
  const newFolders = new Set<string>();
  return changes.map(({ path, action, after = "", encoding, content, mode, to }) => {
    if (action === "remove" || action === "move") {
      const source = itself(path);
      const destination = to && itself(to);
      vacated.add(path);
      return () =>
        writing(path, () => {
          if (destination) undoableMove(source, destination);
          else undoableChange(source, () => removeAndPrune(root, source, keepFolders));
        });
    }
    const isFresh = vacated.has(path) || (content !== undefined && "link" in content);
    const target = isFresh ? itself(path) : follow(path);
    const file = stageFile(
      target,
      content ?? { bytes: encodeText(after, encoding) },
      mode ?? (isFresh ? null : undefined),
      newFolders,
    );
    staged.set(target, file);
    // Two paths can lead to one file, which then gets the later content.
    return () => staged.get(target) === file && undoableChange(target, () => file.commit());
  });
}
