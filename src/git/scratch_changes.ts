// What an agent changed in a scratch repo. The agent could write that repo's config, which can name
// programs, so the caller says how git is started.
import { dirname, join } from "node:path";
import { StoneError } from "../platform/errors.ts";
import { lastLine } from "../platform/excerpts.ts";
import { NULL_DEVICE } from "../platform/paths.ts";
import type { ProcessOptions, ProcessResult } from "../platform/process.ts";
import { sortedUnique } from "../platform/text.ts";
import { splitNul } from "./run.ts";
import { SCRATCH_DATES } from "./scratch_repo.ts";

export interface AgentChanges {
  /** Committed since the base, edited, or new and not ignored. A rename gives both paths. */
  paths: string[];
  /** The messages of the agent's commits. */
  messages: string;
  /** From the base to the work tree. */
  diff: string;
}

export interface ScratchRepo {
  workspace: string;
  base: string;
  /** An index file that holds the base, in a folder of its own. */
  index: string;
  /** Starts a program in the workspace, with `env` added to its variables. It may write to `writes`. */
  run(
    argv: readonly string[],
    options: Omit<ProcessOptions, "cwd"> & { writes?: string[] },
  ): Promise<ProcessResult>;
}

const DIFF_BYTES = 1024 * 1024;
const LIST_BYTES = 64 * 1024 * 1024;
const GIT_SECONDS = 300;

export async function readChanges(
  { workspace, base, index, run }: ScratchRepo,
): Promise<AgentChanges> {
  const git = async (args: string[], maxOutputBytes = LIST_BYTES): Promise<string> => {
    const { code, stdout, stderr } = await run(["git", "-c", "core.quotePath=false", ...args], {
      env: {
        GIT_DIR: join(workspace, ".git"),
        GIT_INDEX_FILE: index,
        GIT_CONFIG_GLOBAL: NULL_DEVICE,
      },
      writes: [dirname(index)],
      timeoutSeconds: GIT_SECONDS,
      maxOutputBytes,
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

/** Commits what is not committed, if anything is, and returns the last commit. */
export async function commitRest(
  { workspace, run }: Pick<ScratchRepo, "workspace" | "run">,
  message: string,
): Promise<string> {
  const git = async (...args: string[]): Promise<string> => {
    const { code, stdout, stderr } = await run(["git", ...args], {
      env: { ...SCRATCH_DATES, GIT_DIR: join(workspace, ".git"), GIT_CONFIG_GLOBAL: NULL_DEVICE },
      timeoutSeconds: GIT_SECONDS,
    });
    if (code === 0) return stdout.trim();
    throw new StoneError(`Cannot commit what the set-up wrote: ${lastLine(stderr)}`);
  };
  if (await git("status", "--porcelain") !== "") {
    await git("add", "-A");
    await git("commit", "-q", "--no-verify", "-m", message);
  }
  return await git("rev-parse", "HEAD");
}
