// Carries out the last audit's decisions, as one change with a review record for each component.
import { loadProject } from "../../config/project.ts";
import type { FileChange } from "../../core/file_change.ts";
import { MANIFEST_PATH } from "../../core/layout.ts";
import { allOrNothing } from "../../core/undo.ts";
import { readManifest } from "../../manifest/manifest.ts";
import type { ReviewRecord } from "../../manifest/reviews.ts";
import { sortedUnique } from "../../platform/text.ts";
import { readArchive } from "../../review/archive.ts";
import { stoneCommand } from "../../review/commands.ts";
import { readContext, type ReviewContext } from "../../review/context.ts";
import { signedRecord } from "../../review/decision.ts";
import { keepComponent } from "../../review/keep.ts";
import { evalNeeds } from "../../review/needs.ts";
import { writeReviewText } from "../../review/pull_request.ts";
import { finishRetiring, retire, retireChanges } from "../../review/retire.ts";
import type { AuditedComponent } from "../result.ts";
import type { StoredAudit } from "../store.ts";
import { gapsOf } from "./gaps.ts";
import { type ApplyPlan, type Decided, hookOffers, planApply } from "./plan.ts";
import { pullRequestText } from "./pull_request.ts";
import { type MonthlyCosts, type Saving, savingOf } from "./saving.ts";

export interface AppliedAudit {
  audit: StoredAudit;
  /** All that is gone on this audit's word, also by an earlier run of the command. */
  removed: AuditedComponent[];
  kept: AuditedComponent[];
  held: ApplyPlan["held"];
  saving: Saving;
  hooks: { id: string; command: string }[];
  /** The command that brings all of them back. */
  restore: string | undefined;
  /** False if all had been done before. */
  acts: boolean;
  /** In a dry run, what each removal would do to today's files. */
  previews: { id: string; changes: FileChange[] }[];
  changed: string[];
  text: string;
  /** The file that holds `text`; undefined where nothing was written. */
  pull_request?: string;
}

export interface ApplyOptions {
  dryRun?: boolean;
  by?: string;
  monthly: MonthlyCosts;
}

/** Decides from what the repo holds under its lock. If one step fails, all is as it was. */
export function applyAudit(root: string, { dryRun, by, monthly }: ApplyOptions): AppliedAudit {
  return allOrNothing(root, () => {
    const context = readContext(loadProject(root));
    const plan = planApply(context);
    const signed = signedRecord(root, "remove", by);
    const outcome = outcomeOf(context, plan, monthly);
    const text = pullRequestText({
      ...outcome,
      signed,
      gaps: gapsOf(context, plan.audit.result, outcome.removed),
    });
    if (dryRun || !outcome.acts) {
      return { ...outcome, previews: previewsOf(root, plan), changed: [], text };
    }
    const changed = carryOut(root, plan, signed);
    const pull_request = writeReviewText(root, `${signed.date}-audit`, text);
    return { ...outcome, previews: [], changed, text, pull_request };
  });
}

type Outcome = Omit<AppliedAudit, "previews" | "changed" | "text" | "pull_request">;

function outcomeOf(context: ReviewContext, plan: ApplyPlan, monthly: MonthlyCosts): Outcome {
  const { audit, held, unfinished } = plan;
  const going = new Set([
    ...(context.manifest.retired ?? [])
      .filter(({ evidence }) => evidence.some(({ result }) => result === audit.path)).map((
        { id },
      ) => id),
    ...unfinished,
    ...plan.remove.map(({ component }) => component.id),
  ]);
  const { components } = audit.result;
  const removed = components.filter(({ id }) => going.has(id)).sort((a, b) => b.tokens - a.tokens);
  return {
    audit,
    removed,
    kept: components.filter(({ id, decision }) =>
      decision === "keep" && !held.some((one) => one.id === id)
    ),
    held,
    saving: savingOf(audit.result, removed, monthly),
    hooks: hookOffers(context, removed),
    restore: removed.length > 0
      ? stoneCommand("review", ...removed.map(({ id }) => id), "--restore")
      : undefined,
    acts: plan.remove.length + plan.keep.length + unfinished.length > 0,
  };
}

function previewsOf(root: string, { remove }: ApplyPlan): AppliedAudit["previews"] {
  return remove.map(({ standing: { state: { entry } } }) => ({
    id: entry.id,
    changes: retireChanges(root, { entry }).filter(({ path }) => path !== MANIFEST_PATH),
  }));
}

function carryOut(root: string, plan: ApplyPlan, signed: ReviewRecord): string[] {
  const changed = plan.unfinished.flatMap((id) => finishRetiring(root, readArchive(root, id)!));
  for (const decided of plan.remove) {
    // Each removal can move the locators of the sections that share its title.
    const entry = readManifest(root).components.find(({ id }) => id === decided.component.id)!;
    changed.push(...retire(root, { entry, record: recordOf(plan.audit, decided, signed) }));
  }
  for (const decided of plan.keep) {
    keepComponent(root, decided.component.id, recordOf(plan.audit, decided, signed));
  }
  return sortedUnique([...changed, MANIFEST_PATH]);
}

function recordOf(
  { path, result }: StoredAudit,
  { component, standing }: Decided,
  signed: ReviewRecord,
): ReviewRecord {
  const { decision, cause, reason, hash } = component;
  const { harness, model } = result;
  // The audit has measured this text on this model, so no review asks for an eval of the same.
  const accepts = evalNeeds(standing).filter(({ trigger, targets }) =>
    trigger === "never-evaluated" ||
    (trigger === "model-changed" &&
      targets.every((one) => one.harness === harness && one.model === model))
  ).map((need) => need.cause);
  return {
    ...signed,
    decision,
    basis: "result",
    reason: reason.replace(/\.$/, ""),
    evidence: [{ result: path, harness, model, verdict: cause }],
    hash,
    accepts: decision === "keep" && accepts.length > 0 ? accepts : undefined,
  };
}
