import type { Project } from "../../config/project.ts";
import type { SandboxMode } from "../../config/schema_eval.ts";
import { type ScenarioProof, validateEvals } from "../../eval/validate.ts";
import { hasErrors } from "../../platform/errors.ts";
import { plural } from "../../platform/text.ts";
import { note, print, printJson } from "../../ui/terminal.ts";
import { exitWith } from "../_command.ts";
import { problemText } from "../_problems.ts";

export async function checkOnly(
  project: Project,
  ids: readonly string[],
  { scenario, sandbox, json }: { scenario?: string[]; sandbox?: SandboxMode; json?: boolean },
): Promise<void> {
  const evals = await validateEvals(project, ids, scenario, { sandbox, notice: note });
  const ok = evals.every(({ problems }) => !hasErrors(problems));
  if (!ok) exitWith(1);
  if (json) return printJson({ ok, evals });
  for (const { component, scenarios, problems } of evals) {
    const state = hasErrors(problems)
      ? "not valid"
      : `${plural(scenarios.length, "scenario")}, valid`;
    print(`${component}: ${state}`);
    for (const proof of scenarios) print(`  ${proof.id}: ${proofText(proof)}`);
    for (const problem of problems) print(problemText(problem));
  }
}

function proofText({ reference_passes, doing_nothing_fails }: ScenarioProof): string {
  const parts = [
    reference_passes === null
      ? "no reference was played"
      : `the reference ${reference_passes ? "passes" : "fails"}`,
    doing_nothing_fails !== null && `doing nothing ${doing_nothing_fails ? "fails" : "passes"}`,
  ];
  return parts.filter(Boolean).join(", ");
}
