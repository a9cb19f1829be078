import { CONFIG_PATH } from "../config/layout.ts";
import { usageError } from "../platform/errors.ts";
import { requireRepoRoot } from "../platform/git.ts";
import { print, printJson } from "../platform/terminal.ts";
import type { Answers } from "../setup/answers.ts";
import { applySetup, checkAnswers, startSetup } from "../setup/setup.ts";
import { type Command, command, exitWith } from "./_command.ts";
import { printRender, renderJson } from "./_render_report.ts";
import { answersFrom, type Flags, withFlags } from "./setup/flags.ts";

export default function (): Command {
  return withFlags(command("setup", `Write ${CONFIG_PATH}, or edit it, and render`, [
    "stone setup",
    "stone setup --yes --owner team-web",
    'stone setup --yes --test-command "make test" --ci none --dry-run',
  ])).action(run);
}

function run(flags: Flags): void {
  const given = answersFrom(flags);
  const root = requireRepoRoot();
  if (!flags.yes) throw usageError("Cannot ask questions without a terminal", "Pass --yes");
  const start = startSetup(root);
  checkAnswers(start, given);
  const components = { ...start.answers.components, ...given.components };
  const answers: Answers = { ...start.answers, ...given, components };
  const result = applySetup(start, answers, flags.dryRun ?? false);
  result.notices.unshift(
    ...Object.entries(start.guesses).filter(([key]) => !(key in given)).map(([, text]) => text),
  );
  if (result.drift.length > 0) exitWith(2);
  if (flags.json) return printJson({ answers, ...renderJson(result, flags.dryRun) });
  printRender(result, { dryRun: flags.dryRun });
  if (result.drift.length === 0 && !flags.dryRun) print("Next: commit these files");
}
