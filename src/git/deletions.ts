import { childEnvironment } from "../platform/environment.ts";
import { gitAsync, splitNul } from "./run.ts";

/**
 * Each file that one of HEAD's newest `commits` deleted or renamed, to the last commit that did.
 * History that cannot be read, as in a new repo or a partial clone, gives what there is.
 */
export async function deletedFiles(root: string, commits: number): Promise<Map<string, string>> {
  const env = { ...childEnvironment(), GIT_NO_LAZY_FETCH: "1" };
  const listed = await gitAsync(root, ["rev-list", `--max-count=${commits}`, "HEAD", "--"], {
    env,
  });
  const { stdout } = await gitAsync(
    root,
    ["diff-tree", "--stdin", "-z", "-r", "--no-renames", "--diff-filter=D", "--name-status"],
    { env, input: listed.stdout },
  );
  const deleted = new Map<string, string>();
  const fields = splitNul(stdout);
  let commit = "";
  for (let at = 0; at < fields.length; at++) {
    if (fields[at] !== "D") commit = fields[at];
    else if (!deleted.has(fields[++at])) deleted.set(fields[at], commit);
  }
  return deleted;
}
