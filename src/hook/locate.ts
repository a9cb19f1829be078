import { basename, dirname, join, parse, resolve } from "node:path";
import { realPath, relativeInside } from "../platform/paths.ts";
import type { PathWrite } from "../shell/path_write.ts";
import { workTreeOf } from "./work_tree.ts";

/** A change, placed in a work tree of the project. */
export interface Located {
  change: PathWrite;
  project: string;
  tree: string;
  /** From the top of the tree, with symlinks resolved: the path that git would see change. */
  path: string;
  /** The path as the call spelt it, where a symlink makes that another. */
  alias?: string;
}

/** Undefined if the change lies outside every project. */
export function locate(change: PathWrite, projects: readonly string[]): Located | undefined {
  const real = physicalPath(change.path, !change.entry);
  for (const project of projects) {
    const tree = workTreeOf(real, project);
    if (tree === undefined) {
      const holdsProject = change.deep && relativeInside(real, project) !== undefined;
      if (holdsProject) return { change, project, tree: project, path: "" };
      continue;
    }
    const path = relativeInside(tree, real)!;
    const alias = relativeInside(tree, resolve(change.path));
    return { change, project, tree, path, alias: alias === path ? undefined : alias };
  }
  return undefined;
}

/** Follows a path as the system does: step by step, so that `link/..` is the target's parent. */
function physicalPath(path: string, followLast: boolean): string {
  const { root } = parse(path);
  const steps = path.slice(root.length).split(Deno.build.os === "windows" ? /[\\/]/ : "/");
  const reached = steps.reduce(
    (folder, step) => step === ".." ? dirname(realPath(folder)) : join(folder, step),
    root,
  );
  const follows = followLast || steps.at(-1) === "" || steps.at(-1) === ".";
  return follows ? realPath(reached) : join(realPath(dirname(reached)), basename(reached));
}
