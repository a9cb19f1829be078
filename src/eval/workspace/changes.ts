import { join } from "node:path";
import { splitNul } from "../../git/run.ts";
import { StoneError } from "../../platform/errors.ts";
import { lastLine } from "../../platform/excerpts.ts";
import { runProcess } from "../../platform/process.ts";
import { sortedUnique } from "../../platform/text.ts";

export interface AgentChanges {
  /** Committed since the base, edited, or new and not ignored. A rename gives both paths. */
  paths: string[];
  /** The messages of the agent's commits. */
  messages: string;
  /** From the base to the work tree. */
  diff: string;
}

export interface WorkspaceStart {
  workspace: string;
  base: string;
  /** A copy of the index from before the agent started, so that its own index hides nothing. */
  index: string;
  env: Record<string, string>;
}

const DIFF_BYTES = 1024 * 1024;
const LIST_BYTES = 64 * 1024 * 1024;
const GIT_SECONDS = 300;

export async function readChanges(
  { workspace, base, index, env }: WorkspaceStart,
  signal: AbortSignal,
): Promise<AgentChanges> {
  const git = async (args: string[], maxOutputBytes = LIST_BYTES): Promise<string> => {
    const { code, stdout, stderr } = await runProcess([
      "git",
      "-c",
      "core.quotePath=false",
      ...args,
    ], {
      cwd: workspace,
      env: { ...env, GIT_DIR: join(workspace, ".git"), GIT_INDEX_FILE: index },
      timeoutSeconds: GIT_SECONDS,
      maxOutputBytes,
      signal,
    });
    // With --ignore-errors, 1 means that something such as a nested repo was left out.
    if (code === 0 || (code === 1 && args[0] === "add")) return stdout;
    throw new StoneError(`Cannot read the changes in the workspace: ${lastLine(stderr)}`);
  };
  await git(["add", "-A", "--ignore-errors"]);
  const messages = await git(["log", "--format=%B%n", `${base}..HEAD`, "--"]);
  const edited = splitNul(await git(["diff-index", "--cached", "--name-only", "-z", base, "--"]));
  const committed = messages === ""
    ? []
    : splitNul(await git(["diff-tree", "-r", "--name-only", "-z", base, "HEAD", "--"]));
  return {
    paths: sortedUnique([...edited, ...committed]),
    messages,
    diff: edited.length === 0
      ? ""
      : await git(["diff-index", "--cached", "-p", "-M", base, "--"], DIFF_BYTES),
  };
}
