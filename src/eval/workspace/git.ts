// Git in a workspace reads nothing of the user's or the system's, so each machine gets one result.
import { join } from "node:path";
import { git } from "../../git/run.ts";
import { childEnvironment } from "../../platform/environment.ts";
import { NULL_DEVICE } from "../../platform/paths.ts";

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

/** This process's environment without git's settings, the role, and the way back to the repo. */
export function hermeticEnvironment(): Record<string, string> {
  const dropped = /^(?:GIT_(?!SSL_|EXEC_PATH)|(?:STONE_ROLE|PWD|OLDPWD|INIT_CWD|_)$)/;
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

/** Runs git for the set-up. Its fixed date gives equal workspaces equal commits. */
export function setupGit(workspace: string, ...args: string[]): string {
  return git(workspace, args, {
    env: {
      ...hermeticEnvironment(),
      GIT_DIR: join(workspace, ".git"),
      GIT_AUTHOR_DATE: SETUP_DATE,
      GIT_COMMITTER_DATE: SETUP_DATE,
    },
  });
}

/** Makes the folder a repo whose `main` has one commit, and goes on to the work branch. */
export function commitBase(workspace: string, withIgnored: boolean): void {
  setupGit(workspace, "init", "-q", "--template=", "-b", "main");
  Deno.writeTextFileSync(join(workspace, ".git/config"), CONFIG, { append: true });
  // Into one pack, so that each trial has far fewer files to copy.
  setupGit(workspace, "-c", "core.bigFileThreshold=1", "add", "-A", ...(withIgnored ? ["-f"] : []));
  setupGit(workspace, "commit", "-q", "--allow-empty", "-m", "Start");
  setupGit(workspace, "checkout", "-q", "-b", WORK_BRANCH);
}

/** Commits what is not committed, if anything is. */
export function commitRest(workspace: string, message: string): void {
  if (setupGit(workspace, "status", "--porcelain") === "") return;
  setupGit(workspace, "add", "-A");
  setupGit(workspace, "commit", "-q", "--no-verify", "-m", message);
}
