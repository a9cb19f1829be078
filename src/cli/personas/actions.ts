import { applyChanges } from "../../core/file_change.ts";
import { personName } from "../../git/person.ts";
import { hasErrors, StoneError } from "../../platform/errors.ts";
import { withLock } from "../../platform/lock.ts";
import { plural } from "../../platform/text.ts";
import { isAssumed, readPlan } from "../../specs/checks.ts";
import { decidePersona, type Decision } from "../../specs/persona_edit.ts";
import { type Persona, readPersonas } from "../../specs/personas.ts";
import { planRuleProblems } from "../../specs/plan.ts";
import { findPlan, listPlans } from "../../specs/plan_files.ts";
import { newPersonasFile } from "../../specs/scaffold.ts";
import { paint, print, printJson, table } from "../../ui/terminal.ts";
import { exitWith } from "../_command.ts";
import { noteProblems } from "../_problems.ts";
import { currentRepo, printAssumed } from "../spec/_repo.ts";

export function list(flags: { assumed?: boolean; plan?: string; json?: boolean }): void {
  const { files, config } = currentRepo();
  const file = readPersonas(files, config);
  const findings = [...file.problems];
  const found = flags.plan === undefined
    ? undefined
    : findPlan(listPlans(files, config), flags.plan, config);
  const [plan] = found ? readPlan(files, found, file, findings) : [];
  if (plan) findings.push(...plan.problems, ...planRuleProblems(plan));
  const serves = plan?.serves ?? [];
  const assumed = file.personas.filter(isAssumed);
  const shown = flags.assumed ? assumed : file.personas;
  if (hasErrors(findings)) exitWith(1);
  if (flags.json) {
    return printJson({
      path: file.path,
      personas: shown,
      assumed: assumed.map(({ id }) => id),
      plan: found && {
        id: found.id,
        serves: serves.map(({ id }) => id),
        only_assumed: serves.length > 0 && serves.every(isAssumed),
      },
      findings,
    });
  }
  noteProblems(findings);
  if (found) {
    const names = serves.map(({ id, evidence }) => `${id} (${evidence})`).join(", ");
    print(`${found.id} serves ${names || "no persona"}.`);
    return printAssumed(serves.length > 0 ? assumed : []);
  }
  if (!file.exists) return print(`There is no "${file.path}". \`stone personas init\` writes one.`);
  if (shown.length > 0) print(table(["Persona", "Evidence", "Jobs", "Basis"], shown.map(row), [2]));
  print(`stone personas: ${plural(file.personas.length, "persona")}, ${assumed.length} assumed.`);
}

export function init({ json }: { json?: boolean }): void {
  const { root, files, config } = currentRepo();
  withLock(root, () => applyChanges(root, [newPersonasFile(files, config)]));
  if (json) return printJson({ path: config.paths.personas });
  print(`wrote ${config.paths.personas}\nDescribe your users there, then run \`stone personas\`.`);
}

export function decide(id: string, flags: Decision & { json?: boolean }): void {
  const role = Deno.env.get("STONE_ROLE")?.trim();
  if (role) {
    throw new StoneError(`Cannot decide on the persona "${id}" as the ${role}: only a person can`, {
      hint: "Ask a person to run this command, in a shell where STONE_ROLE is not set",
    });
  }
  const { root, config } = currentRepo();
  const persona = decidePersona(root, config, id, { ...flags, by: personName(root, flags.by) });
  if (flags.json) return printJson({ path: config.paths.personas, persona });
  print(`wrote ${config.paths.personas}`);
  print(
    isAssumed(persona)
      ? `${persona.id} stays assumed. A plan that serves only assumed personas must still say so.`
      : `${persona.id} is validated.`,
  );
}

function row(persona: Persona): string[] {
  const { id, evidence, jobs, source, risk_accepted } = persona;
  const accepted = risk_accepted ? `Risk accepted ${risk_accepted}` : "Not decided";
  return [
    id,
    paint(evidence === "validated" ? "green" : "yellow", evidence ?? "invalid"),
    String(jobs.length),
    isAssumed(persona) ? accepted : source ?? "No source",
  ];
}
