import { requireRepoRoot } from "../../git/root.ts";
import { hasCode, usageError } from "../../platform/errors.ts";
import type { Answers } from "../../setup/answers.ts";
import { applySetup } from "../../setup/apply.ts";
import { jobSettings } from "../../setup/job.ts";
import { checkAnswers, type Start, startSetup } from "../../setup/setup.ts";
import type { Attempt } from "../../setup/try_commands.ts";
import { unaskedAnswers } from "../../setup/unasked.ts";
import { COMMAND_FLAGS, untriedWarning } from "../../setup/untried.ts";
import { isInteractive, note, paint, printJson } from "../../ui/terminal.ts";
import { exitWith } from "../_command.ts";
import { renderJson } from "../_render_report.ts";
import { answersFrom, type Flags } from "./flags.ts";
import { changedFiles, nextSteps, printSetup, reportDrift } from "./report.ts";

export async function runSetup(flags: Flags): Promise<void> {
  const { yes, json } = flags;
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
  answers.job = jobSettings(start, answers, given);
  if (yes) return await runUnasked(start, answers, given, flags);

  // An edit that stands in the way is better known before the questions than after them.
  const trial = start.existing ? applySetup(start, answers, true) : undefined;
  if (trial?.render.drift.length) return reportDrift(trial);
  try {
    await (await import("./wizard.ts")).runWizard(start, answers, given, flags);
  } catch (error) {
    if (!hasCode(error, "cancelled")) throw error;
    note("Cancelled: nothing was written.");
    exitWith(error.exitCode);
  }
}

async function runUnasked(
  start: Start,
  proposed: Answers,
  given: Partial<Answers>,
  flags: Flags,
): Promise<void> {
  const { answers, notices } = unaskedAnswers(start, proposed, given);
  const tried = flags.tryCommands
    ? await leaveOutFailing(start.root, answers, notices, flags)
    : undefined;
  if (tried) answers.job = jobSettings(start, answers, given);
  const result = applySetup(start, answers, flags.dryRun ?? false);
  result.notices.unshift(...notices);
  const steps = nextSteps(answers, result);
  const warning = untriedWarning(start, answers, tried);
  if (flags.json) {
    if (result.render.drift.length > 0) exitWith(2);
    return printJson({
      answers,
      ...renderJson(result.render, flags.dryRun),
      changes: changedFiles(result),
      notices: [...result.notices, ...warning ? [warning] : []],
      tried,
      next_steps: steps,
    });
  }
  if (result.render.drift.length > 0) return reportDrift(result);
  printSetup(result, steps, flags.dryRun ?? false);
  // Last, where it is not scrolled away.
  if (warning) note(`\n${paint("yellow", "warning:")} ${warning}`);
}

/** Tries the commands, and empties each check that fails. The install stays: the rest need it. */
async function leaveOutFailing(
  root: string,
  answers: Answers,
  notices: string[],
  { json }: Flags,
): Promise<Attempt[]> {
  const { describeAttempt, tryCommands } = await import("../../setup/try_commands.ts");
  const attempts = await tryCommands(root, answers, (command) => {
    if (!json) note(`Trying \`${command}\``);
  });
  for (const attempt of attempts) {
    const isLeftOut = attempt.outcome === "failed" && attempt.key !== "install";
    if (isLeftOut) answers[attempt.key] = "";
    const back = `, so it is left out: once it passes, put it back with ${
      COMMAND_FLAGS[attempt.key]
    }`;
    notices.push(describeAttempt(attempt) + (isLeftOut ? back : ""));
    if (attempt.output && !json) {
      note(`\`${attempt.command}\` ended with:\n${attempt.output.replace(/^/gm, "  | ")}`);
    }
  }
  return attempts;
}
