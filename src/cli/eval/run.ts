import { evalProject, evaluableIds } from "../../eval/evaluation.ts";
import { ROWS_FILE } from "../../eval/run/folder.ts";
import { runEvals, type RunOutcome } from "../../eval/run/run.ts";
import { usageError } from "../../platform/errors.ts";
import { requireRepoRoot } from "../../platform/git.ts";
import { note, print, printJson } from "../../platform/terminal.ts";
import { reportText } from "../../results/report_text.ts";
import { exitWith } from "../_command.ts";
import { noteProblems } from "../_problems.ts";
import { checkOnly } from "./check_only.ts";
import { trialLine } from "./progress.ts";

export interface EvalOptions {
  all?: boolean;
  scenario?: string[];
  variant?: string[];
  trials?: number;
  harness?: string[];
  model?: string[];
  timeout?: number;
  keep?: boolean;
  checkOnly?: boolean;
  json?: boolean;
}

export async function evalCommand(named: string[], options: EvalOptions): Promise<void> {
  if ((named.length > 0) === Boolean(options.all)) {
    throw usageError("Cannot tell what to evaluate", "Name a component, or pass --all");
  }
  const project = evalProject(requireRepoRoot());
  const ids = options.all ? evaluableIds(project) : [...new Set(named)];
  if (options.checkOnly) return await checkOnly(project, ids, options);
  const outcomes = await runEvals(project.root, {
    ids,
    scenarios: options.scenario,
    variants: options.variant,
    trials: options.trials,
    harnesses: options.harness,
    models: options.model,
    timeoutSeconds: options.timeout,
    keep: options.keep,
  }, { notice: note, warnings: noteProblems, trial: (row) => note(trialLine(row)) });
  if (options.json) {
    printJson({
      reports: outcomes.flatMap(({ report }) => report ?? []),
      runs: outcomes.map(({ folder, result_file = null }) => ({ folder, result_file })),
    });
  } else print(outcomes.map(outcomeText).join("\n\n"));
  if (outcomes.some(({ failed }) => failed)) exitWith(1);
}

function outcomeText({ report, folder, result_file }: RunOutcome): string {
  const files = [
    `Trials: ${folder}/${ROWS_FILE}`,
    result_file && `Result: ${result_file}`,
    result_file && !report?.scripted &&
    "Run `stone render`, and commit the result and the manifest.",
  ];
  return `${report ? `\n${reportText(report)}\n\n` : ""}${files.filter(Boolean).join("\n")}`;
}
