import { currentProject } from "../../config/project.ts";
import { personName } from "../../git/person.ts";
import { requireRepoRoot } from "../../git/root.ts";
import {
  measureSpecs,
  reviewedConfigText,
  type SpecMeasure,
  type SpecReview,
} from "../../metrics/spec_review.ts";
import { hasErrors, usageError } from "../../platform/errors.ts";
import { withLock } from "../../platform/lock.ts";
import { renderRepo } from "../../render/render.ts";
import { paint, print, printJson } from "../../ui/terminal.ts";
import { exitWith } from "../_command.ts";
import { noteProblems } from "../_problems.ts";
import { printRender, renderJson } from "../_render_report.ts";

interface Flags {
  keep?: boolean;
  stop?: boolean;
  reason?: string;
  by?: string;
  json?: boolean;
}

export function review(flags: Flags): void {
  if (flags.keep || flags.stop) return withLock(requireRepoRoot(), () => decide(flags));
  const measured = measureSpecs(currentProject());
  noteProblems(measured.findings);
  if (hasErrors(measured.findings)) exitWith(1);
  if (flags.json) return printJson(measured);
  printMeasures(measured);
  print(`${measured.reason}.`);
  if (measured.due) print("Decide with `stone spec review --keep`, or `--stop` to stop deltas.");
}

/** The roles' text depends on whether deltas are used, so the decision is written by a render. */
function decide({ keep, reason, by, json }: Flags): void {
  const project = currentProject();
  const measured = measureSpecs(project);
  const decision = keep ? "keep" : "stop";
  const supported = keep
    ? measured.measures.every(({ holds }) => holds === true)
    : measured.measures.some(({ holds }) => holds === false);
  noteProblems(measured.findings);
  if (!json) printMeasures(measured);
  if (!supported && reason === undefined) {
    throw usageError(
      `Cannot ${decision} deltas on the measures alone: ${
        keep ? "not all of them hold" : "none of them fails"
      }`,
      'Say why with --reason "<why>"',
    );
  }
  const configText = reviewedConfigText(project, measured, {
    decision,
    by: personName(project.root, by),
    reason,
  });
  const result = renderRepo(project.root, { configText });
  const recorded = result.drift.length === 0;
  if (!recorded) exitWith(2);
  const after = recorded ? measureSpecs(currentProject()) : measured;
  if (json) {
    return printJson({
      ...after,
      decision: recorded ? decision : null,
      render: renderJson(result),
    });
  }
  printRender(result);
  print(
    recorded
      ? `${after.reason}.`
      : "The review is not recorded. Settle the drift, and run this again.",
  );
}

function printMeasures({ measures }: SpecReview): void {
  for (const measure of measures) {
    print(`${paint("bold", measure.name)}: ${verdict(measure)}`);
    print(`  ${measure.value}\n  ${paint("dim", `Keep deltas if ${measure.keep_if}.`)}`);
  }
}

function verdict({ holds }: SpecMeasure): string {
  if (holds === null) return paint("yellow", "not known");
  return holds ? paint("green", "holds") : paint("red", "fails");
}
