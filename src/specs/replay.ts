// The specs are a function of the applied deltas: this is that function.
import type { Config } from "../config/config.ts";
import type { RepoFiles } from "../core/layout.ts";
import type { Problem } from "../platform/errors.ts";
import { sha256 } from "../platform/hash.ts";
import { compareText } from "../platform/text.ts";
import { readOrReport } from "./_markdown.ts";
import { type Delta, parseDelta, type RequirementChange } from "./delta.ts";
import { listPlans, type PlanFiles } from "./plan_files.ts";

export interface PlanDelta extends Delta {
  plan: string;
  path: string;
  text: string;
}

/** The last change to a requirement, and the plan that made it. */
export interface Requirement extends RequirementChange {
  plan: string;
}

/** By id. A removed requirement stays, since its number is never used again. */
export type Requirements = ReadonlyMap<string, Requirement>;

export interface SpecState {
  plans: PlanFiles[];
  /** In replay order. */
  applied: PlanDelta[];
  pending: PlanDelta[];
  requirements: Requirements;
  /** Faults in the format of any delta. */
  invalid: Problem[];
  /** Applied deltas that do not fit those before them. */
  conflicts: Problem[];
}

/**
 * Replays the applied deltas in their order. A change that does not fit is a conflict, and is
 * skipped.
 */
export function readSpecState(files: RepoFiles, config: Config): SpecState {
  const plans = listPlans(files, config);
  const invalid: Problem[] = [];
  const deltas = plans.flatMap(({ id, delta: path }): PlanDelta[] => {
    const text = path && readOrReport(files, path, invalid);
    return path && text !== undefined ? [{ ...parseDelta(text, path), plan: id, path, text }] : [];
  });
  const applied = deltas.filter(({ applyOrder }) => applyOrder !== undefined)
    .sort((a, b) => a.applyOrder! - b.applyOrder! || compareText(a.plan, b.plan));
  const requirements = new Map<string, Requirement>();
  const conflicts = applied.flatMap((delta) => {
    const found = [...inapplicableChanges(delta, requirements), ...stalePins(delta, requirements)];
    for (const change of delta.changes) {
      if (isApplicable(change, requirements)) {
        requirements.set(change.id, { ...change, plan: delta.plan });
      }
    }
    return found;
  });
  return {
    plans,
    applied,
    pending: deltas.filter(({ applyOrder }) => applyOrder === undefined),
    requirements,
    invalid: [...invalid, ...deltas.flatMap(({ problems }) => problems)],
    conflicts,
  };
}

/** The requirements after more deltas. */
export function withDeltas(before: Requirements, deltas: readonly PlanDelta[]): Requirements {
  const after = new Map(before);
  for (const { changes, plan } of deltas) {
    for (const change of changes) after.set(change.id, { ...change, plan });
  }
  return after;
}

/** Undefined for a requirement that was removed, or never added. */
export function liveRequirement(requirements: Requirements, id: string): Requirement | undefined {
  const found = requirements.get(id);
  return found?.action === "REMOVED" ? undefined : found;
}

/** Names a requirement's words. White space does not count, so a formatter changes nothing. */
export function fingerprint({ title, body }: Pick<RequirementChange, "title" | "body">): string {
  return `sha256:${sha256(`${title}\0${body}`.replace(/\s+/g, " ").trim()).slice(0, 16)}`;
}

/** The fingerprint of each requirement that a delta modifies or removes, as it is now. */
export function currentBase({ changes }: Delta, requirements: Requirements): Delta["base"] {
  return Object.fromEntries(changes.flatMap(({ action, id }) => {
    const live = action !== "ADDED" && liveRequirement(requirements, id);
    return live ? [[id, fingerprint(live)]] : [];
  }));
}

/** One above the highest number that these changes use in the capability. */
export function nextNumber(used: Iterable<RequirementChange>, capability: string): number {
  let highest = 0;
  for (const change of used) {
    if (change.capability === capability) highest = Math.max(highest, change.number);
  }
  return highest + 1;
}

/** The changes that add a used number, or that change what is not there. */
export function inapplicableChanges(delta: PlanDelta, requirements: Requirements): Problem[] {
  const free = new Map<string, number>();
  return delta.changes.filter((change) => !isApplicable(change, requirements)).map((change) => {
    const { action, id, capability, line } = change;
    const last = requirements.get(id);
    if (action !== "REMOVED" && !free.has(capability)) {
      const added = delta.changes.filter((own) => own.action === "ADDED");
      free.set(capability, nextNumber([...requirements.values(), ...added], capability));
    }
    const cause = !last
      ? "it does not exist"
      : last.action === "REMOVED"
      ? `${last.plan} removed it, and a number is never used again`
      : `it exists, last changed by ${last.plan}`;
    return {
      level: "error",
      path: delta.path,
      line,
      message: `${id} cannot be ${action}: ${cause}`,
      hint: action === "REMOVED"
        ? "Check the id, or delete this change"
        : `Check the id. A new requirement is "ADDED ${capability}.R${free.get(capability)}"`,
    };
  });
}

/** The changes whose recorded base is not the requirement as it stands. */
export function stalePins(delta: PlanDelta, requirements: Requirements): Problem[] {
  return delta.changes.flatMap((change) => {
    const live = change.action !== "ADDED" && liveRequirement(requirements, change.id);
    const pinned = delta.base[change.id];
    return live && pinned && pinned !== fingerprint(live) ? [staleBase(delta, change, live)] : [];
  });
}

/** The error for a change that was written against an older text of its requirement. */
export function staleBase(
  delta: PlanDelta,
  { id, line }: RequirementChange,
  live: Requirement,
): Problem {
  return {
    level: "error",
    path: delta.path,
    line,
    message: `${id} has changed since this delta was written: its text now comes from ${live.plan}`,
    hint: `Read it, bring this change up to date, then run \`stone spec pin ${delta.plan}\``,
  };
}

/**
 * An error for each applied delta that shares its number and a requirement with an earlier one. Two
 * branches take the same number, and for different requirements the order makes no difference.
 */
export function sharedOrders({ applied }: SpecState): Problem[] {
  const changedBy = new Map<string, string>();
  return applied.flatMap(({ applyOrder, path, plan, changes }): Problem[] => {
    const keys = changes.map(({ id }) => `${applyOrder} ${id}`);
    const other = keys.map((key) => changedBy.get(key)).find(Boolean);
    for (const key of keys) changedBy.set(key, plan);
    return other === undefined ? [] : [{
      level: "error",
      path,
      line: 2,
      message:
        `"apply_order" ${applyOrder} is also that of ${other}, which changes the same requirement`,
      hint: "Run `stone spec sync`",
    }];
  });
}

function isApplicable({ action, id }: RequirementChange, requirements: Requirements): boolean {
  return action === "ADDED" ? !requirements.has(id) : !!liveRequirement(requirements, id);
}
