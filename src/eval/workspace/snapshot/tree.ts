// What a folder holds, as data that never changes. Trees that derive from one another share all
// that is equal, so comparing two costs only as much as they differ.
import type { Part } from "./store.ts";

export interface FileEntry {
  kind: "file";
  parts: readonly Part[];
  mode: number;
  /** In milliseconds. Build tools go by it. */
  modified: number;
  /** The offsets at which it names the folder that it was read from. */
  marks?: readonly number[];
  /** It names that folder, in a binary form that may not survive a rewrite. */
  rigid?: boolean;
}

export interface LinkEntry {
  kind: "link";
  target: string;
  marks?: readonly number[];
}

/** A file that another writes. It stays while nothing touches it, and is never put back. */
export interface SparedEntry {
  kind: "spared";
}

export interface Folder {
  kind: "folder";
  entries: ReadonlyMap<string, Entry>;
  mode: number;
  /** Roughly what it costs to write, counted in small files. */
  weight: number;
  /** Something in it has marks. */
  marked: boolean;
}

export type Entry = FileEntry | LinkEntry | SparedEntry | Folder;

export interface Difference {
  /** With `/` between its names. */
  path: string;
  before?: Entry;
  after?: Entry;
}

/** Writing this many bytes takes about as long as making a file. */
const BYTES_A_FILE = 64 * 1024;

export const EMPTY: Folder = folderOf(new Map());

export function folderOf(entries: ReadonlyMap<string, Entry>, mode: number = 0o755): Folder {
  let weight = 1;
  let marked = false;
  for (const entry of entries.values()) {
    weight += weightOf(entry);
    marked ||= isMarked(entry);
  }
  return { kind: "folder", entries, mode, weight, marked };
}

export function weightOf(entry: Entry): number {
  if (entry.kind === "folder") return entry.weight;
  if (entry.kind !== "file") return 1;
  return entry.parts.reduce((total, { size }) => total + size / BYTES_A_FILE, 1);
}

export function isMarked(entry: Entry): boolean {
  if (entry.kind === "folder") return entry.marked;
  return entry.kind !== "spared" && entry.marks !== undefined;
}

export function entryAt(tree: Folder, path: string): Entry | undefined {
  return path.split("/").reduce<Entry | undefined>(
    (entry, name) => entry?.kind === "folder" ? entry.entries.get(name) : undefined,
    tree,
  );
}

/** A tree with `entry` at `path`, or with nothing there. Folders on the way are made. */
export function withEntry(tree: Folder, path: string, entry: Entry | undefined): Folder {
  const [name, ...rest] = path.split("/");
  const old = tree.entries.get(name);
  const next = rest.length === 0
    ? entry
    : withEntry(old?.kind === "folder" ? old : EMPTY, rest.join("/"), entry);
  const entries = new Map(tree.entries);
  if (next) entries.set(name, next);
  else entries.delete(name);
  return folderOf(entries, tree.mode);
}

/** Equal for files with the same bytes. */
export function contentId({ parts }: FileEntry): string {
  return parts.length === 1 ? parts[0].hash : parts.map(({ hash }) => hash).join();
}

/** Whether two files or links are the same, but for their dates. */
export function isAlike(a: Entry, b: Entry): boolean {
  if (a.kind === "link" && b.kind === "link") return a.target === b.target;
  if (a.kind !== "file" || b.kind !== "file") return a === b;
  return a.mode === b.mode && contentId(a) === contentId(b);
}

/** Where two trees differ in more than dates. A folder that only one has comes whole. */
export function* differences(
  before: Entry | undefined,
  after: Entry | undefined,
  path: string = "",
): Generator<Difference> {
  if (before === after) return;
  if (before?.kind !== "folder" || after?.kind !== "folder") {
    if (!before || !after || !isAlike(before, after)) yield { path, before, after };
    return;
  }
  for (const name of new Set([...before.entries.keys(), ...after.entries.keys()])) {
    const old = before.entries.get(name);
    const next = after.entries.get(name);
    if (old !== next) yield* differences(old, next, below(path, name));
  }
}

/** Each file in `entry`, which lies at `path`, or that file itself. */
export function* filesIn(
  entry: Entry | undefined,
  path: string = "",
): Generator<[path: string, file: FileEntry]> {
  if (entry?.kind === "file") yield [path, entry];
  if (entry?.kind !== "folder") return;
  for (const [name, child] of entry.entries) yield* filesIn(child, below(path, name));
}

export function below(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}
