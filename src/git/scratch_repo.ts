// The throwaway repo of a trial. Git reads nothing of the user's or the system's there, so each
// machine gets one result.
import { childEnvironment } from "../platform/environment.ts";
import { NULL_DEVICE } from "../platform/paths.ts";

export const WORK_BRANCH = "feature/eval-work";

/** The fixed date gives equal workspaces equal commits. */
export const SCRATCH_DATES = {
  GIT_AUTHOR_DATE: "2026-01-01T00:00:00Z",
  GIT_COMMITTER_DATE: "2026-01-01T00:00:00Z",
};

/** The ignore and attribute files in the user's home are read unless the config names others. */
export const SCRATCH_CONFIG = `[core]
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
