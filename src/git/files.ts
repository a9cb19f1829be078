// Which files of a work tree git tracks, would track or ignores.
import { git, gitAsync, READ_ONLY, splitLines, splitNul, tryGit } from "./run.ts";

/** So that a command line stays within the system's limit. */
const PATHS_A_CALL = Deno.build.os === "windows" ? 100 : 1000;

/** Files that a git command would reach. `pathspecs` are in git's own pattern language. */
export interface FileListing {
  /** `differing` is from `revision`, or from the index where there is none. */
  which: "tracked" | "untracked" | "differing";
  revision?: string;
  pathspecs: string[];
}

/**
 * Every file that git tracks or would track, once each and relative to `folder`. A tracked file
 * may be gone from the disk. `within` keeps those at or below these paths, which are no patterns.
 */
export function listFiles(folder: string, within: readonly string[] = []): string[] {
  const args = ["--literal-pathspecs", "ls-files", "-zco", "--exclude-standard", "--", ...within];
  return [...new Set(splitNul(git(folder, [...READ_ONLY, ...args])))];
}

/** Paths from the top of the repo. None where git refuses the listing. */
export function listMatching(folder: string, listing: FileListing): string[] {
  const { which, revision, pathspecs } = listing;
  const args = {
    tracked: ["ls-files", "-z", "--full-name"],
    untracked: ["ls-files", "-z", "--full-name", "--others", "--exclude-standard"],
    differing: ["diff", "--name-only", "--no-renames", "-z", ...revision ? [revision] : []],
  }[which];
  return splitNul(tryGit(folder, [...READ_ONLY, ...args, "--", ...pathspecs]) ?? "");
}

/** The tracked text files in which `text` stands, relative to `folder`. */
export function filesContaining(folder: string, text: string): string[] {
  return splitNul(tryGit(folder, [...READ_ONLY, "grep", "-zlIF", "-e", text]) ?? "");
}

/** What is there and ignored, relative to `folder`. A whole folder comes once, with a final slash. */
export function listIgnored(folder: string): string[] {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  return splitNul(git(folder, [...READ_ONLY, ...args]));
}

/**
 * Those of the paths that an ignore pattern matches, spelt as given. They need not exist. A tracked
 * file is among them only with `evenTracked`. Git stops at a path that passes through a symlink.
 */
export async function ignoredAmong(
  root: string,
  paths: readonly string[],
  { evenTracked = false }: { evenTracked?: boolean } = {},
): Promise<string[]> {
  if (paths.length === 0) return [];
  const args = ["check-ignore", "-z", "--stdin", ...evenTracked ? ["--no-index"] : []];
  const input = paths.map((path) => `${path}\0`).join("");
  return splitNul((await gitAsync(root, [...READ_ONLY, ...args], { input })).stdout);
}

/** Like `ignoredAmong`, for a caller that cannot wait. The paths go on git's command line. */
export function ignoredAmongSync(root: string, paths: readonly string[]): string[] {
  const ignored: string[] = [];
  for (let start = 0; start < paths.length; start += PATHS_A_CALL) {
    const args = ["check-ignore", "--", ...paths.slice(start, start + PATHS_A_CALL)];
    ignored.push(...splitLines(tryGit(root, [...READ_ONLY, ...args]) ?? ""));
  }
  return ignored;
}

/** Renames a file in the index too. False if it is not tracked, or another git holds the index. */
export function moveTracked(folder: string, from: string, to: string): boolean {
  return tryGit(folder, ["--literal-pathspecs", "mv", "--", from, to]) !== undefined;
}
