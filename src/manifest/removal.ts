// Takes an adopted component out of the user's files, in a form that can be put back.
import { applyChanges, type FileChange, fileChange } from "../core/file_change.ts";
import { StoneError } from "../platform/errors.ts";
import { readSaved } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { ownPath, realPath, relativeInside, resolveInside } from "../platform/paths.ts";
import { ownStat } from "../platform/staged_file.ts";
import { cutItem, restoreItem } from "./item_removal.ts";
import { linksTo } from "./links.ts";
import type { Entry, Locator } from "./manifest.ts";
import { contentOf, describeFiles, holds, type RemovedFile } from "./removed_files.ts";
import type { RemovedPiece } from "./removed_piece.ts";
import { cutSection, restoreSection } from "./section_removal.ts";
import { skillFiles } from "./skill_files.ts";

/** What goes, as plain data to be stored as JSON. */
export interface Removal {
  files: RemovedFile[];
  pieces: RemovedPiece[];
}

export interface RemovalPlan {
  removal: Removal;
  changes: FileChange[];
  /** Folders that a symlink leads to, which stay even if nothing is left in them. */
  keepFolders: string[];
}

type Adopted = Pick<Entry, "files" | "locator">;

/** What removing a component would change. What is no longer there is left out. Writes nothing. */
export function planRemoval(root: string, { files, locator }: Adopted): RemovalPlan {
  return locator ? planCuts(root, files, locator) : planWholeFiles(root, skillFiles(files));
}

/** Removes the component. `save` gets what will go before anything does; if it throws, all stays. */
export function removeAdopted(
  root: string,
  entry: Adopted,
  save: (removal: Removal, changes: readonly FileChange[]) => void = () => {},
): Removal {
  return withLock(root, () => {
    const { removal, changes, keepFolders } = planRemoval(root, entry);
    save(removal, changes);
    applyChanges(root, changes, { keepFolders });
    return removal;
  });
}

/**
 * The path of a change that `removal` would not undo to the byte; undefined if it undoes them all.
 * It is asked before the changes are made. `store` is the folder of the large files' copies.
 */
export function firstLoss(
  root: string,
  changes: readonly FileChange[],
  { files, pieces }: Removal,
  store: string,
): string | undefined {
  const kept = new Map(files.map((file) => [file.path, file]));
  return changes.find(({ path, action, before, after = "" }) => {
    const file = kept.get(path);
    if (action === "remove") return !file || !holds(root, path, contentOf(root, file, store));
    const piece = pieces.find((candidate) => candidate.path === path);
    return !piece || withPiece(root, after, piece) !== before;
  })?.path;
}

/**
 * Puts a removal back, whole or not at all. What is already there stays, so it can be run again
 * after a kill. `store` is the folder of the large files' copies.
 */
export function restoreAdopted(root: string, removal: Removal, store: string = ""): void {
  withLock(root, () => applyChanges(root, planRestore(root, removal, store)));
}

/** What `restoreAdopted` would change; nothing if all is back. Writes nothing. */
export function planRestore(root: string, { files, pieces }: Removal, store: string): FileChange[] {
  const created = files.flatMap((file): FileChange[] => {
    const { path, mode } = file;
    const content = contentOf(root, file, store);
    if (!ownStat(ownPath(root, path))) return [{ path, action: "create", content, mode }];
    if (holds(root, path, content)) return [];
    throw new StoneError(`Cannot restore "${path}": another file is there now`, {
      hint: "Move that file away",
    });
  });
  const edited = pieces.map((piece) => {
    const saved = readSaved(resolveInside(root, piece.path), piece.path);
    return fileChange(piece.path, saved, withPiece(root, saved?.text ?? "", piece));
  });
  return [...created, ...edited.filter(({ before, after }) => before !== after)];
}

function planWholeFiles(root: string, listed: readonly string[]): RemovalPlan {
  // By its real folder, since a listed path may lead through a link that goes too.
  const top = realPath(root);
  const present = [...new Set(listed.map((path) => ownPath(root, path)))]
    .filter((path) => ownStat(path)?.isDirectory === false)
    .map((path) => relativeInside(top, path)!);
  const { going, targets } = linksTo(root, present);
  const paths = [...going, ...present];
  return {
    removal: { files: describeFiles(root, paths), pieces: [] },
    changes: paths.map((path) => ({ path, action: "remove" })),
    keepFolders: targets,
  };
}

function planCuts(root: string, paths: readonly string[], locator: Locator): RemovalPlan {
  const cuts = paths.flatMap((path) => {
    const saved = readSaved(resolveInside(root, path), path);
    const cut = saved &&
      (isItem(locator)
        ? cutItem(path, saved.text, locator)
        : cutSection(root, path, saved.text, locator));
    return cut ? [{ piece: cut.piece, change: fileChange(path, saved, cut.after) }] : [];
  });
  return {
    removal: { files: [], pieces: cuts.map(({ piece }) => piece) },
    changes: cuts.map(({ change }) => change),
    keepFolders: [],
  };
}

function withPiece(root: string, current: string, piece: RemovedPiece): string {
  return isItem(piece.locator) ? restoreItem(current, piece) : restoreSection(root, current, piece);
}

function isItem({ list, key }: Locator): boolean {
  return list !== undefined || key !== undefined;
}
