import { requireRepoRoot } from "../../git/root.ts";
import { StoneError, usageError } from "../../platform/errors.ts";
import type { Answers } from "../../setup/answers.ts";
import { applySetup } from "../../setup/apply.ts";
import { hookState } from "../../setup/git_hooks.ts";
import { checkAnswers, type Start, startSetup } from "../../setup/setup.ts";
import { isInteractive, note, printJson } from "../../ui/terminal.ts";
import { exitWith } from "../_command.ts";
import { renderJson } from "../_render_report.ts";
import { answersFrom, type Flags } from "./flags.ts";
import { changedFiles, nextSteps, printSetup, reportDrift } from "./report.ts";

export async function runSetup(flags: Flags): Promise<void> {
  const { yes, json, dryRun = false } = flags;
  const given = answersFrom(flags);
  const root = requireRepoRoot();
  if (!yes && (json || !isInteractive())) {
    throw usageError(
      `Cannot ask questions ${json ? "with --json" : "without a terminal"}`,
      "Pass --yes: it takes the other flags, and detects the rest",
    );
  }
  const start = startSetup(root);
  checkAnswers(start, given);
  const components = { ...start.answers.components, ...given.components };
  const answers: Answers = { ...start.answers, ...given, components };
  if (yes) return runUnasked(start, answers, given, flags);

  // An edit that stands in the way is better known before the questions than after them.
  const trial = start.existing ? applySetup(start, answers, true) : undefined;
  if (trial?.render.drift.length) return reportDrift(trial);
  try {
    await (await import("./wizard.ts")).runWizard(start, answers, given, dryRun);
  } catch (error) {
    if (!(error instanceof StoneError && error.message === "Cancelled")) throw error;
    note("Cancelled: nothing was written.");
    exitWith(error.exitCode);
  }
}

function runUnasked(start: Start, answers: Answers, given: Partial<Answers>, flags: Flags): void {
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
  const result = applySetup(start, answers, flags.dryRun ?? false);
  result.notices.unshift(...notices);
  const steps = nextSteps(answers, result);
  if (flags.json) {
    if (result.render.drift.length > 0) exitWith(2);
    return printJson({
      answers,
      ...renderJson(result.render, flags.dryRun),
      changes: changedFiles(result),
      notices: result.notices,
      next_steps: steps,
    });
  }
  if (result.render.drift.length > 0) return reportDrift(result);
  printSetup(result, steps, flags.dryRun ?? false);
}
