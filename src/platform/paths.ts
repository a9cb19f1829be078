import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { StoneError } from "./errors.ts";

const MAX_LINKS = 40;

export const NULL_DEVICE: string = Deno.build.os === "windows" ? "NUL" : "/dev/null";

/** Resolves symlinks, also where the file, or the target of a link, does not exist yet. */
export function realPath(path: string, links: number = 0): string {
  const absolute = isAbsolute(path) ? path : resolve(path);
  try {
    return Deno.realPathSync(absolute);
  } catch {
    const parent = dirname(absolute);
    if (parent === absolute) return absolute;
    const folder = realPath(parent, links);
    const here = join(folder, basename(absolute));
    const target = linkTarget(here);
    if (target === undefined) return here;
    if (links >= MAX_LINKS) {
      throw new StoneError(`Cannot resolve "${path}": its symlinks form a loop`, {
        hint: "Remove one of the links",
      });
    }
    return realPath(resolve(folder, target), links + 1);
  }
}

/** `path` relative to `root` with `/`, or undefined if it lies outside. Follows no links. */
export function relativeInside(root: string, path: string): string | undefined {
  const inner = relative(root, path);
  if (inner === ".." || inner.startsWith(`..${sep}`) || isAbsolute(inner)) return undefined;
  return inner.split(sep).join("/");
}

/** The real location of a path that a user's file names. Refuses one that leaves `root`. */
export function resolveInside(root: string, path: string): string {
  const target = realPath(resolve(root, path));
  if (relativeInside(realPath(root), target) === undefined) {
    throw new StoneError(`Cannot use "${path}": it leads outside "${root}"`, {
      hint: "Use a path, or a symlink, that stays inside that folder",
    });
  }
  return target;
}

/** `resolveInside` for the folders of a path alone: a symlink at its end is the thing itself. */
export function ownPath(root: string, path: string): string {
  return join(resolveInside(root, dirname(path)), basename(path));
}

/** True for a relative path with no `..` step, on any system. */
export function isPlainRelative(path: string): boolean {
  return !/^(?:[\\/]|[A-Za-z]:)|\0/.test(path) && !path.split(/[\\/]/).includes("..");
}

/** `start` and each folder above it. */
export function* ancestors(start: string): Generator<string> {
  for (let folder = resolve(start);; folder = dirname(folder)) {
    yield folder;
    if (dirname(folder) === folder) return;
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return Deno.readLinkSync(path);
  } catch {
    return undefined;
  }
}
