// From a change to the files that it reaches. Git is started only where a folder is involved.
import { join } from "node:path";
import { ignoredAmong, listFiles, listMatching } from "../git/files.ts";
import { isWorkTree } from "../git/folders.ts";
import { unlessRefused } from "../platform/errors.ts";
import { exists, isFolder, walkFiles } from "../platform/files.ts";
import type { PathWrite } from "../shell/path_write.ts";
import type { Located } from "./locate.ts";

/** One path of a work tree to judge. */
export interface JudgedPath extends Pick<PathWrite, "removed" | "vague" | "through"> {
  path: string;
  /** No file may change at this path, so that it counts only inside a protected area. */
  nominal?: boolean;
}

/** The path itself, the symlink by which it was named, and each file below it that changes. */
export function judgedPathsOf({ change, tree, path, alias }: Located): JudgedPath[] {
  const { removed, vague, through, listedBy, filledFrom } = change;
  const real = join(tree, path);
  if (listedBy) return isFolder(real) ? listMatching(real, listedBy).map((path) => ({ path })) : [];

  const inner = change.deep && isFolder(real) && !isLink(real)
    ? filesBelow(tree, path)
    : filledFrom && isFolder(filledFrom)
    ? filesCopiedFrom(filledFrom).map((file) => path ? `${path}/${file}` : file)
    : undefined;
  const nominal = inner !== undefined || isFolder(real) && !isLink(real) ||
    (removed && !exists(real));
  return [
    { path, removed, vague, through, nominal },
    // A protected path stays protected where it is a symlink to one that is not.
    ...(alias === undefined ? [] : [{ path: alias, removed, nominal: true }]),
    ...(inner ?? []).map((file) => ({ path: file, removed })),
  ];
}

/** Those of the paths that git ignores. A tracked file is never among them. */
export async function ignoredPaths(tree: string, paths: readonly string[]): Promise<Set<string>> {
  if (!isWorkTree(tree)) return new Set();
  // A pattern with a final slash matches only what git knows to be a folder.
  const asked = paths.map((path) => exists(join(tree, path)) ? `./${path}` : `./${path}/`);
  const ignored = await ignoredAmong(tree, asked);
  return new Set(ignored.map((path) => path.replace(/^\.\/|\/$/g, "")));
}

function filesBelow(tree: string, folder: string): string[] {
  if (!isWorkTree(tree)) {
    return walkFiles(join(tree, folder)).map((file) => folder ? `${folder}/${file}` : file);
  }
  if (folder === ".git") return [".git/config"];
  return unlessRefused(() => listFiles(tree, [folder || "."])) ?? [];
}

function filesCopiedFrom(folder: string): string[] {
  try {
    return walkFiles(folder, (name) => name === ".git" || name === "node_modules");
  } catch {
    // What the hook cannot read, the copy cannot either.
    return [];
  }
}

function isLink(path: string): boolean {
  return Deno.lstatSync(path).isSymlink;
}
