import { tryGit } from "./run.ts";

/** The last commit that changed how often `text` stands in a file; undefined if none did. */
export function lastCommitChanging(root: string, path: string, text: string): string | undefined {
  const args = ["log", "-1", "--format=%H", "--no-show-signature", "--no-textconv", `-S${text}`];
  return tryGit(root, ["--literal-pathspecs", ...args, "--", path]) || undefined;
}
