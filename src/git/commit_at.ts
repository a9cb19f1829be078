import { tryGit } from "./run.ts";

/**
 * The commit that a branch had at a time, going by the dates of its first parents. For a branch
 * that is gone, or none, it is that of the checked-out history. Undefined before the first commit.
 */
export function commitAtTime(
  root: string,
  branch: string | undefined,
  time: Date,
): string | undefined {
  if (Number.isNaN(time.getTime())) return undefined;
  const before = `--min-age=${Math.floor(time.getTime() / 1000)}`;
  const refs = branch ? [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`] : [];
  for (const ref of [...refs, "HEAD"]) {
    const commit = tryGit(root, ["rev-list", "-1", "--first-parent", before, ref, "--"])?.trim();
    if (commit) return commit;
  }
  return undefined;
}
