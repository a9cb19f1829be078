// An audit's trials as ordinary rows of a run, and back.
import type { Cue } from "../../eval/run/player.ts";
import { tokensUsed } from "../../harness/usage.ts";
import { passes, type TrialRow } from "../../results/row.ts";
import type { AuditDesign } from "../design/design.ts";
import type { AuditPhase, AuditTrial, PlannedTrial } from "../trial.ts";

/** Its `trial` is the number of its pair. */
export type AuditRow = TrialRow & Pick<PlannedTrial, "phase" | "side" | "off">;

const SIDES: Record<AuditPhase, readonly [string, string]> = {
  "quick": ["full", "bare"],
  "screen": ["a", "b"],
  "confirm": ["full", "pruned"],
  "confirm-again": ["full", "pruned"],
};

export function cueOf({ phase, scenario, pair, side, off }: PlannedTrial): Cue {
  const name = `${phase}-${SIDES[phase][side]}`;
  return {
    id: { scenario, variant: name, trial: pair },
    arm: { name, off, replaced: {} },
    facts: { phase, side, off },
  };
}

export function isAuditRow(row: TrialRow): row is AuditRow {
  const { phase, side, off } = row as Partial<AuditRow>;
  return Object.hasOwn(SIDES, String(phase)) && (side === 0 || side === 1) && Array.isArray(off);
}

/** The rows as the design reads them. */
export function trialsOf(rows: Iterable<AuditRow>, { scenarios }: AuditDesign): AuditTrial[] {
  const graded = new Set(scenarios.filter(({ graded }) => graded).map(({ id }) => id));
  return Array.from(rows, (row): AuditTrial => {
    const { phase, scenario, trial: pair, side, off, usage, error_kind, sandbox_failure } = row;
    return {
      phase,
      scenario,
      pair,
      side,
      off,
      passed: graded.has(scenario) ? passes(row, "outcome") : undefined,
      tokens: tokensUsed(usage),
      cost_usd: usage.cost_usd,
      followed: followedIn(row),
      error_kind,
      sandbox_failure,
    };
  });
}

function followedIn({ checks }: TrialRow): AuditTrial["followed"] {
  const followed: AuditTrial["followed"] = {};
  for (const { component, label, pass } of checks) {
    if (component === undefined || pass === null) continue;
    followed[component] = { ...followed[component], [label]: pass };
  }
  return followed;
}
