import { isAbsolute } from "node:path";

/** A path that a tool call would change. */
export interface Change {
  /** Absolute, but with any `..` left in, since a symlink before it decides where it leads. */
  path: string;
  /** The entry itself is removed or replaced: a symlink there is not followed. */
  entry?: boolean;
  /** If the path is a folder, which of the files in it change. By default none. */
  contents?: "all" | "tracked" | "modified" | "untracked";
  /** A folder whose files arrive below `path`. */
  filledFrom?: string;
}

/** `path` as seen from `cwd`. Unlike `resolve`, it keeps each `..`. */
export function pathFrom(cwd: string, path: string): string {
  return isAbsolute(path) ? path : `${cwd}/${path}`;
}
