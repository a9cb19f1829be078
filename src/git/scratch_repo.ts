// The throwaway repo of a trial. Git reads nothing of the user's or the system's there, so each
// machine gets one result.
import { join } from "node:path";
import { childEnvironment } from "../platform/environment.ts";
import { NULL_DEVICE } from "../platform/paths.ts";
import { git, type GitOptions, runGit } from "./run.ts";
import { initRepo, startBranch } from "./write.ts";

const WORK_BRANCH = "feature/eval-work";

const SETUP_DATE = "2026-01-01T00:00:00Z";

/** The ignore and attribute files in the user's home are read unless the config names others. */
const CONFIG = `[core]
\texcludesFile = ${NULL_DEVICE}
\tattributesFile = ${NULL_DEVICE}
[user]
\tname = Developer
\temail = developer@example.invalid
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;

/** This process's environment without git's settings. */
export function hermeticEnvironment(): Record<string, string> {
  const dropped = /^GIT_(?!SSL_|EXEC_PATH)/;
  return {
    ...Object.fromEntries(
      Object.entries(childEnvironment()).filter(([name]) => !dropped.test(name)),
    ),
    GIT_CONFIG_GLOBAL: NULL_DEVICE,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    GIT_TERMINAL_PROMPT: "0",
  };
}

/** The fixed date gives equal workspaces equal commits. */
function setupOptions(workspace: string): GitOptions {
  return {
    env: {
      ...hermeticEnvironment(),
      GIT_DIR: join(workspace, ".git"),
      GIT_AUTHOR_DATE: SETUP_DATE,
      GIT_COMMITTER_DATE: SETUP_DATE,
    },
  };
}

function setupGit(workspace: string, ...args: string[]): string {
  return git(workspace, args, setupOptions(workspace));
}

/** Makes the folder a repo whose `main` has one commit, and goes on to the work branch. */
export function commitBase(workspace: string, withIgnored: boolean): void {
  initRepo(workspace, setupOptions(workspace));
  Deno.writeTextFileSync(join(workspace, ".git/config"), CONFIG, { append: true });
  // Into one pack, so that each trial has far fewer files to copy.
  setupGit(workspace, "-c", "core.bigFileThreshold=1", "add", "-A", ...(withIgnored ? ["-f"] : []));
  setupGit(workspace, "commit", "-q", "--allow-empty", "-m", "Start");
  startBranch(workspace, WORK_BRANCH, setupOptions(workspace));
}

/** Commits what is not committed, if anything is. */
export function commitRest(workspace: string, message: string): void {
  if (setupGit(workspace, "status", "--porcelain") === "") return;
  setupGit(workspace, "add", "-A");
  setupGit(workspace, "commit", "-q", "--no-verify", "-m", message);
}

/** Changes the work tree as a patch file says. If it does not apply, returns git's first reason. */
export function applyPatch(workspace: string, patch: string): string | undefined {
  const args = ["apply", "--ignore-whitespace", patch];
  const { code, stderr } = runGit(workspace, args, setupOptions(workspace));
  return code === 0 ? undefined : stderr.replace(/^error: /, "").split("\n")[0];
}

export function headOf(workspace: string): string {
  return setupGit(workspace, "rev-parse", "HEAD");
}

export function indexOf(workspace: string): string {
  return join(workspace, ".git/index");
}
