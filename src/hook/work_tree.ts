// Facts about a work tree, read from its files: starting git would cost more than the whole hook.
import { join, resolve } from "node:path";
import { CONFIG_PATH } from "../core/layout.ts";
import { findRepoRoot } from "../git/root.ts";
import { exists, isFile, readText, statOf } from "../platform/files.ts";
import { ancestors, realPath } from "../platform/paths.ts";

/** The work tree's own git folder, which a linked worktree or a submodule keeps elsewhere. */
export function gitFolder(root: string): string {
  const dotGit = join(root, ".git");
  const link = isFile(dotGit) ? /^gitdir: (.+)/.exec(readText(dotGit)!)?.[1] : undefined;
  return link ? resolve(root, link) : dotGit;
}

export function currentBranch(root: string): string | undefined {
  return /^ref: refs\/heads\/(.+)/.exec(readText(join(gitFolder(root), "HEAD")) ?? "")?.[1];
}

export function hasBranch(root: string, name: string): boolean {
  const [folder, ref] = [commonFolder(root), `refs/heads/${name}`];
  return isFile(join(folder, ref)) ||
    (readText(join(folder, "packed-refs")) ?? "").includes(` ${ref}\n`);
}

export function ignoresCase(root: string): boolean {
  const [lower, upper] = [".git", ".GIT"].map((name) => statOf(join(root, name)));
  return lower !== undefined && upper !== undefined && lower.ino === upper.ino;
}

/** The root of the project that `folder` is in. From a submodule, that may be the outer repo. */
export function projectRoot(folder: string): string | undefined {
  const configured = [...ancestors(realPath(folder))].filter(hasConfig);
  return configured.find(isWorkTree) ?? findRepoRoot(folder) ?? configured[0];
}

export function hasConfig(root: string): boolean {
  return exists(join(root, CONFIG_PATH));
}

/** The innermost work tree of a project that holds `path`: the project, or a linked worktree. */
export function workTreeOf(path: string, project: string): string | undefined {
  for (const folder of ancestors(path)) {
    if (folder === project) return folder;
    if (isWorkTree(folder) && commonFolder(folder) === commonFolder(project)) return folder;
  }
  return undefined;
}

function isWorkTree(folder: string): boolean {
  return exists(join(folder, ".git"));
}

function commonFolder(root: string): string {
  const own = gitFolder(root);
  return realPath(resolve(own, readText(join(own, "commondir"))?.trim() ?? "."));
}
