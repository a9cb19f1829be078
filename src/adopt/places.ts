import { join } from "node:path";
import { HOME, type RepoFiles, SHARED_INSTRUCTIONS } from "../core/layout.ts";
import { git, splitNul } from "../git/run.ts";
import { allAdapters } from "../harness/adapters.ts";
import { isFile } from "../platform/files.ts";
import { globMatcher, pathMatcher } from "../platform/glob.ts";
import { realPath, relativeInside } from "../platform/paths.ts";
import { sortedUnique } from "../platform/text.ts";

export type AgentFileKind = "instructions" | "rules" | "skills" | "roles" | "hooks";

/** Places that belong to no one harness. */
const COMMON: Partial<Record<AgentFileKind, string[]>> = {
  instructions: [`**/${SHARED_INSTRUCTIONS}`],
  skills: ["**/SKILL.md"],
};

/** Folders whose agent files are test data or someone else's. */
const isForeign = pathMatcher([
  HOME,
  "evals",
  "**/node_modules",
  "**/vendor",
  "**/third_party",
  "**/fixtures",
  "**/__fixtures__",
  "**/testdata",
]);

/** Every file that git tracks or would track. */
export function repoPaths(root: string): string[] {
  return sortedUnique(
    splitNul(git(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"])),
  );
}

/** Finds the files in one kind of place, for every known harness. Each real file comes once. */
export function placeFinder(
  root: string,
  files: RepoFiles,
  paths: readonly string[],
): (place: AgentFileKind) => string[] {
  const adapters = allAdapters(files);
  return (place) => {
    const globs = [...COMMON[place] ?? [], ...adapters.flatMap(({ finds }) => finds[place] ?? [])];
    const matchers = [...new Set(globs)].map(globMatcher);
    const found = paths.filter((path) =>
      matchers.some((matches) => matches(path)) && !isForeign(path)
    );
    return sortedUnique(found.flatMap((path) => realRepoPath(root, path) ?? []));
  };
}

/** The path of the file that `path` leads to; undefined if there is none inside the repo. */
export function realRepoPath(root: string, path: string): string | undefined {
  const real = realPath(join(root, path));
  return isFile(real) ? relativeInside(root, real) : undefined;
}
