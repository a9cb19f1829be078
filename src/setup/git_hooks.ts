import { type GitHook, planGitHooks } from "../gate/git_hooks.ts";
import { StoneError } from "../platform/errors.ts";

export type HookState =
  | { state: "installed" }
  /** `shared` where installing would edit a file that the team commits, or move one aside. */
  | { state: "absent"; shared: boolean }
  | { state: "refused"; cause: string };

/**
 * Whether stone is in a git hook, and else whether adding it would touch more than this clone's
 * own.
 */
export function hookState(root: string, hook: GitHook): HookState {
  try {
    const { changes } = planGitHooks(root, "install", [hook]);
    if (changes.length === 0) return { state: "installed" };
    const shared = changes.some(({ path, to }) => to || !/(?:^|[\\/])\.git[\\/]/.test(path));
    return { state: "absent", shared };
  } catch (error) {
    if (!(error instanceof StoneError)) throw error;
    return { state: "refused", cause: [error.message, error.hint].filter(Boolean).join(". ") };
  }
}
