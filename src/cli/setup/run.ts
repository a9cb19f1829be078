import { requireRepoRoot } from "../../git/root.ts";
import { hasCode, usageError } from "../../platform/errors.ts";
import type { Answers } from "../../setup/answers.ts";
import { applySetup } from "../../setup/apply.ts";
import { checkAnswers, type Start, startSetup } from "../../setup/setup.ts";
import { unaskedAnswers } from "../../setup/unasked.ts";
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
    if (!hasCode(error, "cancelled")) throw error;
    note("Cancelled: nothing was written.");
    exitWith(error.exitCode);
  }
}

function runUnasked(start: Start, proposed: Answers, given: Partial<Answers>, flags: Flags): void {
  const { answers, notices } = unaskedAnswers(start, proposed, given);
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
