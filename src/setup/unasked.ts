import type { Answers } from "./answers.ts";
import { hookState } from "./git_hooks.ts";
import type { Start } from "./setup.ts";

/** The answers of a setup that asks nothing, and a notice for each choice made in the user's place. */
export function unaskedAnswers(
  start: Start,
  proposed: Answers,
  given: Partial<Answers>,
): { answers: Answers; notices: string[] } {
  const answers = { ...proposed };
  const notices = Object.entries(start.guesses).filter(([key]) => !(key in given))
    .map(([, text]) => text);
  // Where a commit with no trailer counts as a person's, a role's must get one.
  if (answers.unattributed === "person" && given.trailer_hook === undefined) {
    const hook = hookState(start.root, "prepare-commit-msg");
    answers.trailer_hook = hook.state === "absent" ? !hook.shared : hook.state === "installed";
    if (!answers.trailer_hook && !start.stored?.profiles.length) {
      notices.push(
        "Git's hooks are left as they are, so a role must write its own `Role:` trailer: " +
          "add the hook for that with --trailer-hook",
      );
    }
  }
  return { answers, notices };
}
