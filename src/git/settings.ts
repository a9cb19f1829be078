import { tryGit } from "./run.ts";

/** A value of git's config, such as `user.name`; undefined if it is unset or empty. */
export function gitSetting(root: string, key: string): string | undefined {
  return tryGit(root, ["config", key]) || undefined;
}

/** True if the repo's own config sets the key, whatever the user's or the system's does. */
export function hasLocalSetting(root: string, key: string): boolean {
  return tryGit(root, ["config", "--local", key]) !== undefined;
}
