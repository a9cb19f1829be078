// Takes an adopted component out of the user's files, in a form that can be put back.
import { basename, dirname, join } from "node:path";
import { valueAt } from "../platform/data.ts";
import { encodeText } from "../platform/encoding.ts";
import { StoneError } from "../platform/errors.ts";
import { exists, readSaved, removeAndPrune, statOf, writeAtomic } from "../platform/files.ts";
import { fromPointer, insertJson, parseJson, removeJson } from "../platform/json_edit.ts";
import { withLock } from "../platform/lock.ts";
import { resolveInside } from "../platform/paths.ts";
import { locateIn } from "./adopted.ts";
import type { Entry, Locator } from "./manifest.ts";
import { exactUndo, type RemovedPiece, undoExactly } from "./removed_piece.ts";
import { cutSection, restoreSection } from "./section_removal.ts";

/** A whole file: its text, its bytes if it is not UTF-8, or the target of a symlink. */
export interface RemovedFile {
  path: string;
  text?: string;
  base64?: string;
  link?: string;
  mode?: number;
}

/** Plain data, to be stored as JSON. */
export interface Removal {
  files: RemovedFile[];
  pieces: RemovedPiece[];
}

/** Removes the component. `save` gets all that will go before anything does, to store it. */
export function removeAdopted(
  root: string,
  entry: Entry,
  save: (removal: Removal) => void = () => {},
): Removal {
  return withLock(root, () => {
    const { files: paths, locator } = entry;
    const cuts = locator ? paths.flatMap((path) => cut(root, path, locator) ?? []) : [];
    const files = locator ? [] : paths.flatMap((path) => wholeFile(root, path) ?? []);
    const removal = { files, pieces: cuts.map(({ piece }) => piece) };
    save(removal);
    for (const { piece, bytes } of cuts) writeAtomic(resolveInside(root, piece.path), bytes);
    for (const { path } of files) removeAndPrune(root, ownPath(root, path));
    return removal;
  });
}

/** Puts a removal back. What is already there stays, so it can be run again after a kill. */
export function restoreAdopted(root: string, { files, pieces }: Removal): void {
  withLock(root, () => {
    const missing = files.filter((file) => {
      const present = wholeFile(root, file.path);
      if (
        !present || (["text", "base64", "link"] as const).every((key) => present[key] === file[key])
      ) return !present;
      throw new StoneError(`Cannot restore "${file.path}": another file is there now`, {
        hint: "Move that file away",
      });
    });
    for (const { path, text = "", base64, link, mode } of missing) {
      const target = ownPath(root, path);
      Deno.mkdirSync(dirname(target), { recursive: true });
      if (link !== undefined) Deno.symlinkSync(link, target);
      else {writeAtomic(
          target,
          base64 === undefined ? text : Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)),
          mode,
        );}
    }
    for (const piece of pieces) {
      const target = resolveInside(root, piece.path);
      const saved = readSaved(target, piece.path);
      writeAtomic(target, encodeText(withPiece(root, saved?.text ?? "", piece), saved?.encoding));
    }
  });
}

/** The path with its folders resolved, so that a symlink at its end is the thing itself. */
function ownPath(root: string, path: string): string {
  return join(resolveInside(root, dirname(path)), basename(path));
}

function wholeFile(root: string, path: string): RemovedFile | undefined {
  const target = ownPath(root, path);
  if (!exists(target)) return undefined;
  if (Deno.lstatSync(target).isSymlink) return { path, link: Deno.readLinkSync(target) };
  const [bytes, mode] = [Deno.readFileSync(target), (statOf(target)?.mode ?? 0o644) & 0o777];
  try {
    return {
      path,
      mode,
      text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes),
    };
  } catch {
    return {
      path,
      mode,
      base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
    };
  }
}

function cut(
  root: string,
  path: string,
  locator: Locator,
): { piece: RemovedPiece; bytes: Uint8Array } | undefined {
  const saved = readSaved(resolveInside(root, path), path);
  const found = saved && locateIn(saved.text, path, locator);
  if (!saved || !found) return undefined;
  const before = saved.text;
  if (found.type === "section") {
    const { after, piece } = cutSection(root, path, before, locator)!;
    return { piece, bytes: encodeText(after, saved.encoding) };
  }
  const after = removeJson(before, [...fromPointer(found.pointer), found.index]);
  const piece = { path, locator, text: found.content, exact: exactUndo(before, after) };
  return { piece, bytes: encodeText(after, saved.encoding) };
}

function withPiece(root: string, current: string, piece: RemovedPiece): string {
  const { path, locator, text } = piece;
  if (locator.list === undefined) return restoreSection(root, current, piece);
  const undone = undoExactly(current, piece);
  if (undone !== undefined) return undone;
  if (locateIn(current, path, locator)?.content.trim() === text.trim()) return current;
  return withItem(
    current.trim() === "" ? "{}\n" : current,
    path,
    fromPointer(locator.list),
    JSON.parse(text),
  );
}

function withItem(text: string, label: string, list: string[], item: unknown): string {
  const { data } = parseJson(text, label);
  const depth = list.findIndex((_, index) => valueAt(data, list.slice(0, index + 1)) === undefined);
  if (depth < 0) return insertJson(text, list, undefined, item);
  const value = list.slice(depth + 1).reduceRight<unknown>((inner, key) => ({ [key]: inner }), [
    item,
  ]);
  return insertJson(text, list.slice(0, depth), list[depth], value);
}
