// Where the symlinks of a repo lead, in a work tree or in a commit.
import { posix } from "node:path";
import type { LinkedFiles } from "../core/layout.ts";

const MAX_LINKS = 40;
/** Deep enough for a skill's file below a harness's folder. */
const DEPTH = 3;

export interface Route {
  /** Each symlink on the way. */
  links: string[];
  /** Undefined where the way leaves the repo, or goes round in a circle. */
  end?: string;
}

/** Follows a path from the root, step by step. It need not exist. */
export function routeOf(files: LinkedFiles, path: string): Route {
  const links: string[] = [];
  const ahead = path.split("/");
  let reached = ".";
  while (ahead.length > 0) {
    const next = posix.join(reached, ahead.shift()!);
    if (next === "..") return { links };
    const target = next === "." ? undefined : files.linkAt(next);
    if (target === undefined) reached = next;
    else if (links.push(next) > MAX_LINKS || posix.isAbsolute(target)) return { links };
    else ahead.unshift(...target.split("/"));
  }
  return { links, end: reached };
}

/** `path` and what lies a few levels below it. Another repo or work tree there is left out. */
export function entriesBelow(files: LinkedFiles, path: string, depth: number = DEPTH): string[] {
  const isFileName = /[^/]\.\w+$/.test(path);
  const names = depth === 0 || isFileName || !routeOf(files, path).end ? [] : files.list(path);
  if (names.includes(".git")) return [path];
  const inner = names.filter((name) => name !== "node_modules");
  return [path, ...inner.flatMap((name) => entriesBelow(files, `${path}/${name}`, depth - 1))];
}
