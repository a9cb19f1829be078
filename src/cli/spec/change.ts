// The subcommands that write: new, apply, sync and pin.
import { applyChanges } from "../../core/file_change.ts";
import { withLock } from "../../platform/lock.ts";
import { plural } from "../../platform/text.ts";
import { saveDiscarded } from "../../render/apply.ts";
import { planApply, planPin, planSync, type SpecPlan } from "../../specs/apply.ts";
import { type NewPlan, newPlanFiles } from "../../specs/scaffold.ts";
import { printChanges } from "../../ui/file_changes.ts";
import { print, printJson } from "../../ui/terminal.ts";
import { noteProblems } from "../_problems.ts";
import { currentRepo, type Repo } from "./_repo.ts";

export interface ChangeFlags {
  dryRun?: boolean;
  json?: boolean;
}

interface Outcome extends SpecPlan {
  summary: string;
  /** More fields of the JSON document. */
  facts?: object;
}

export function create(id: string, flags: NewPlan & ChangeFlags): void {
  change(flags, ({ files, config }) => ({
    edits: newPlanFiles(files, config, id, flags),
    warnings: [],
    summary: `stone spec new: fill it in, then run \`stone spec check ${id}\`.`,
    facts: { plan: id },
  }));
}

export function apply(name: string, flags: ChangeFlags): void {
  change(flags, ({ root, config }) => {
    const { delta, applyOrder, ...plan } = planApply(root, config, name);
    const changes = delta.changes.map(({ action, id, title }) => ({ action, id, title }));
    const list = changes.map(({ action, id }) => `${action} ${id}`).join(", ");
    const verb = flags.dryRun ? "would be applied" : "applied";
    return {
      ...plan,
      summary: `stone spec apply: ${delta.plan} ${verb} as number ${applyOrder}: ${list}.`,
      facts: { plan: delta.plan, apply_order: applyOrder, changes },
    };
  });
}

export function sync(flags: ChangeFlags): void {
  change(flags, ({ root, config }) => {
    const { replaced, ...plan } = planSync(root, config);
    const backups = flags.dryRun ? [] : saveDiscarded(root, replaced);
    return {
      ...plan,
      summary: [
        ...backups.map(({ path, saved_as }) => `The old text of ${path} is in ${saved_as}`),
        `stone spec sync: ${plural(plan.edits.length, "file")} ${
          flags.dryRun ? "to change" : "changed"
        }.`,
      ].join("\n"),
      facts: { backups },
    };
  });
}

export function pin(name: string, flags: ChangeFlags): void {
  change(flags, ({ root, config }) => {
    const { plan, base, ...rest } = planPin(root, config, name);
    const ids = Object.keys(base).join(", ");
    return {
      ...rest,
      summary: ids
        ? `stone spec pin: the base of ${plan} is the present text of ${ids}.`
        : `stone spec pin: ${plan} only adds requirements, so it has no base.`,
      facts: { plan, base },
    };
  });
}

/** Plans and writes under one lock, so that two runs cannot take the same number. */
function change(
  { dryRun = false, json }: ChangeFlags,
  plan: (repo: Repo) => Outcome,
): void {
  const repo = currentRepo();
  const { edits, warnings, summary, facts } = withLock(repo.root, () => {
    const outcome = plan(repo);
    if (!dryRun) applyChanges(repo.root, outcome.edits);
    return outcome;
  });
  const files = edits.map(({ path, action }) => ({
    path,
    action: action === "remove" ? action : "write",
  }));
  noteProblems(warnings);
  if (json) return printJson({ ...facts, dry_run: dryRun, files, warnings });
  printChanges(edits, { dryRun });
  print(summary);
}
