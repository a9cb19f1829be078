// The symlinks through which harnesses reach a component, and which must go when it goes.
import { dirname, join, resolve } from "node:path";
import { StoneError } from "../platform/errors.ts";
import { ownPath, realPath, resolveInside } from "../platform/paths.ts";
import { isAmongSkills, skillFolders } from "./skill_files.ts";

export interface Links {
  /** From the root: the links to one of the files, and those that offer its folder as a skill. */
  going: string[];
  /** The real paths that the other links lead to. An emptied folder among them has to stay. */
  targets: string[];
}

/** Sorts the repo's symlinks by whether they go with the files at `paths`. */
export function linksTo(root: string, paths: readonly string[]): Links {
  const files = new Set(paths.map((path) => ownPath(root, path)));
  const skills = new Set(
    skillFolders(paths).map((folder) => resolveInside(root, folder)),
  );
  const links: Links = { going: [], targets: [] };
  for (const path of symlinksIn(realPath(root), "")) {
    const link = ownPath(root, path);
    const target = endOf(link);
    if (files.has(link) || target === undefined) continue;
    const next = resolve(dirname(link), Deno.readLinkSync(link));
    if (files.has(target) || files.has(next) || (skills.has(target) && isAmongSkills(path))) {
      links.going.push(path);
    } else links.targets.push(target);
  }
  links.going.sort();
  return links;
}

/** Git-ignored links count, since a team may make them in each clone. Other repos' links do not. */
function* symlinksIn(root: string, folder: string): Generator<string> {
  const entries = entriesOf(join(root, folder));
  if (folder !== "" && entries.some(({ name }) => name === ".git")) return;
  for (const { name, isSymlink, isDirectory } of entries) {
    if (isSymlink) yield folder + name;
    else if (isDirectory && name !== ".git" && name !== "node_modules") {
      yield* symlinksIn(root, `${folder}${name}/`);
    }
  }
}

function entriesOf(folder: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(folder)];
  } catch {
    // A harness cannot reach a link in a folder that cannot be read, either.
    return [];
  }
}

/** Undefined for a link in a loop. */
function endOf(link: string): string | undefined {
  try {
    return realPath(link);
  } catch (error) {
    if (error instanceof StoneError) return undefined;
    throw error;
  }
}
