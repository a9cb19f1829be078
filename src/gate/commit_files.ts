import { posix } from "node:path";
import type { LinkedFiles } from "../core/layout.ts";
import { readBlobsSync, readTree, type TreeEntry, treePaths } from "../git/objects.ts";
import { decodeText } from "../platform/encoding.ts";
import { fileError } from "../platform/errors.ts";
import { formatBytes, LIMITS } from "../platform/limits.ts";
import { compareText, toLf } from "../platform/text.ts";

interface PathInCommit {
  /** The path with its symlinks resolved; undefined where one leads out of the repo. */
  path?: string;
  entry?: TreeEntry;
  /** The folder that holds the entry. */
  siblings?: Map<string, TreeEntry>;
  /** The symlinks on the way, by path, with their targets. */
  links: Map<string, string>;
}

/** A commit's files, read from git whatever is checked out. Symlinks are followed. */
export interface CommitFiles extends LinkedFiles {
  locate(path: string): PathInCommit;
  /** A file exactly as it is stored. */
  bytes(path: string): Uint8Array | undefined;
}

const MAX_LINKS = 40;
/** Whoever reads one small file of a folder tends to read the next, and starting git costs more. */
const READ_AHEAD = { files: 400, fileBytes: 64 * 1024 };

// By object id, so that commits share what they have in common.
const trees = new Map<string, Map<string, TreeEntry>>();
const blobs = new Map<string, Uint8Array>();

/** `commit` is the full id of a commit, or of a tree. */
export function commitFiles(root: string, commit: string): CommitFiles {
  const locate = (path: string): PathInCommit => locateIn(root, commit, path);
  const bytes = (path: string): Uint8Array | undefined => {
    const { entry, siblings } = locate(path);
    if (entry === undefined) return undefined;
    if (entry.kind !== "file") {
      throw fileError(path, undefined, "Expected a file, found a folder", "Move it away");
    }
    if (entry.size > LIMITS.textFileBytes) {
      const [size, limit] = [entry.size, LIMITS.textFileBytes].map(formatBytes);
      const message = `The file is ${size}, over the limit of ${limit}`;
      throw fileError(path, undefined, message, "Split or shorten it");
    }
    return blobOf(root, entry, siblings);
  };
  let paths: string[] | undefined;
  return {
    locate,
    paths: () => paths ??= treePaths(root, commit),
    linkAt: (path) => locate(path).links.get(path),
    bytes,
    read(path): string | undefined {
      const stored = bytes(path);
      return stored && toLf(decodeText(stored, path).text);
    },
    list(folder): string[] {
      const { entry } = locate(folder);
      return entry?.kind === "folder" ? [...treeOf(root, entry.id).keys()].sort(compareText) : [];
    },
  };
}

function locateIn(root: string, commit: string, path: string): PathInCommit {
  const links = new Map<string, string>();
  let wanted = path.replaceAll("\\", "/");
  walk: for (let hops = 0; hops < MAX_LINKS; hops++) {
    const steps = posix.normalize(wanted).split("/").filter((step) => step && step !== ".");
    if (steps[0] === "..") break;
    let entry: TreeEntry | undefined = { kind: "folder", id: commit, size: 0 };
    let siblings: Map<string, TreeEntry> | undefined;
    for (const [index, step] of steps.entries()) {
      siblings = entry?.kind === "folder" ? treeOf(root, entry.id) : undefined;
      entry = siblings?.get(step);
      if (entry?.kind !== "link") continue;
      const target = new TextDecoder().decode(blobOf(root, entry, siblings));
      links.set(steps.slice(0, index + 1).join("/"), target);
      if (posix.isAbsolute(target)) break walk;
      wanted = posix.join(...steps.slice(0, index), target, ...steps.slice(index + 1));
      continue walk;
    }
    return { path: steps.join("/"), entry, siblings, links };
  }
  return { links };
}

function treeOf(root: string, id: string): Map<string, TreeEntry> {
  if (!trees.has(id)) trees.set(id, readTree(root, id));
  return trees.get(id)!;
}

function blobOf(root: string, entry: TreeEntry, siblings?: Map<string, TreeEntry>): Uint8Array {
  if (!blobs.has(entry.id)) {
    const ahead = [...siblings?.values() ?? []].filter(({ kind, id, size }) =>
      kind === "file" && size <= READ_AHEAD.fileBytes && !blobs.has(id)
    ).slice(0, READ_AHEAD.files);
    const sizes = new Map([entry, ...ahead].map(({ id, size }) => [id, size]));
    for (const [id, bytes] of readBlobsSync(root, sizes)) blobs.set(id, bytes);
  }
  return blobs.get(entry.id)!;
}
