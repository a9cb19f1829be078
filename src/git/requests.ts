// The heads of pull and merge requests, which a forge keeps after a squash and a clone can fetch.
import { git, gitOutput, splitLines } from "./run.ts";

export interface DatedCommit {
  id: string;
  parents: string[];
  /** Milliseconds. */
  authored: number;
}

const PLACES = ["refs/pull/*/head", "refs/merge-requests/*/head", "refs/remotes/*/pr/*"];

/** The last commit of each request that was fetched, by `#12`, or `!12` for a merge request. */
export function requestHeads(root: string): Map<string, string> {
  const lines = splitLines(
    git(root, ["for-each-ref", "--format=%(refname) %(objectname)", ...PLACES]),
  );
  return new Map(lines.flatMap((line) => {
    const [, number, commit] = /\/(\d+)(?:\/head)? (\w+)$/.exec(line) ?? [];
    const sign = line.startsWith("refs/merge-requests/") ? "!" : "#";
    return number === undefined ? [] : [[sign + number, commit]];
  }));
}

/** The commits that lead to any of `heads` and not to `tip`, by id, from one run of git. */
export async function commitsOutside(
  root: string,
  heads: readonly string[],
  tip: string,
): Promise<Map<string, DatedCommit>> {
  const input = [...heads, `^${tip}`, ""].join("\n");
  const output = await gitOutput(root, ["rev-list", "--stdin", "--format=%H %at %P"], { input });
  return new Map(
    splitLines(output).filter((line) => !line.startsWith("commit ")).map((line) => {
      const [id, seconds, ...parents] = line.trim().split(" ");
      return [id, { id, parents, authored: Number(seconds) * 1000 }];
    }),
  );
}
