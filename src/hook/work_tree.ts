// Facts about a work tree, read from its files: starting git would cost more than the whole hook.
import { dirname, isAbsolute, join, relative } from "node:path";
import { CONFIG_PATH, type LinkedFiles, workTreeFiles } from "../core/layout.ts";
import { listFiles } from "../git/files.ts";
import { commonGitFolder, isWorkTree } from "../git/folders.ts";
import { findRepoRoot } from "../git/root.ts";
import { unlessRefused } from "../platform/errors.ts";
import { exists, statOf } from "../platform/files.ts";
import { ancestors, realPath, relativeInside } from "../platform/paths.ts";

/** True if the file system takes `A` and `a` for one name. */
export function ignoresCase(root: string): boolean {
  const lower = statOf(join(root, ".git"));
  const upper = statOf(join(root, ".GIT"));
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
    if (isWorkTree(folder) && commonGitFolder(folder) === commonGitFolder(project)) return folder;
  }
  return undefined;
}

/** The files on the disk, with their symlinks. Only `paths` starts git. */
export function linkedFiles(root: string): LinkedFiles {
  return {
    ...workTreeFiles(root),
    paths: () => unlessRefused(() => listFiles(root)) ?? [],
    linkAt(path): string | undefined {
      const link = join(root, path);
      try {
        if (!Deno.lstatSync(link).isSymlink) return undefined;
        const target = Deno.readLinkSync(link);
        const isInside = isAbsolute(target) && relativeInside(root, target) !== undefined;
        return (isInside ? relative(dirname(link), target) : target).replaceAll("\\", "/");
      } catch {
        return undefined;
      }
    },
  };
}
