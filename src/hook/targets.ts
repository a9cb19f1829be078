// From a change to the files that it reaches. Git is started only where a folder is involved.
import { join } from "node:path";
import { gitAsync, splitNul, tryGit } from "../git/run.ts";
import { exists, isFolder, walkFiles } from "../platform/files.ts";
import type { PathWrite } from "./change.ts";
import type { Located } from "./locate.ts";

/** Listing files must not start a program that the repo's config names. */
const QUIET = ["-c", "core.fsmonitor=false", "--no-optional-locks"];

/** One path of a work tree to judge. */
export interface JudgedPath extends Pick<PathWrite, "removed" | "vague" | "through"> {
  path: string;
  /** No file may change at this path, so that it counts only inside a protected area. */
  nominal?: boolean;
}

export function targetsOf({ change, tree, path, alias }: Located): JudgedPath[] {
  const { removed, vague, through, listedBy, filledFrom } = change;
  const real = join(tree, path);
  if (listedBy) return listed(real, listedBy).map((file) => ({ path: file }));

  const inner = change.deep && isFolder(real) && !isLink(real)
    ? filesBelow(tree, path)
    : filledFrom && isFolder(filledFrom)
    ? arriving(filledFrom).map((file) => path ? `${path}/${file}` : file)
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
export async function ignoredAmong(tree: string, paths: readonly string[]): Promise<Set<string>> {
  if (!exists(join(tree, ".git"))) return new Set();
  // A pattern with a final slash matches only what git knows to be a folder.
  const asked = paths.map((path) => exists(join(tree, path)) ? `./${path}` : `./${path}/`);
  const input = asked.map((path) => `${path}\0`).join("");
  const { stdout } = await gitAsync(tree, [...QUIET, "check-ignore", "-z", "--stdin"], { input });
  return new Set(splitNul(stdout).map((path) => path.replace(/^\.\/|\/$/g, "")));
}

function filesBelow(tree: string, folder: string): string[] {
  if (!exists(join(tree, ".git"))) {
    return walkFiles(join(tree, folder)).map((file) => folder ? `${folder}/${file}` : file);
  }
  if (folder === ".git") return [".git/config"];
  const args = ["--literal-pathspecs", "ls-files", "-zco", "--exclude-standard"];
  return listed(tree, [...args, "--", folder || "."]);
}

function arriving(folder: string): string[] {
  try {
    return walkFiles(folder, (name) => name === ".git" || name === "node_modules");
  } catch {
    // What the hook cannot read, the copy cannot either.
    return [];
  }
}

function listed(folder: string, args: readonly string[]): string[] {
  return isFolder(folder) ? splitNul(tryGit(folder, [...QUIET, ...args]) ?? "") : [];
}

function isLink(path: string): boolean {
  return Deno.lstatSync(path).isSymlink;
}
