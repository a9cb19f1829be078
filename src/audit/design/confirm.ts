// Reads a confirmation: the full set-up against the pruned one, on trials of their own.
import { mean } from "../../results/measurement.ts";
import type { SetupComparison } from "../result.ts";
import type { AuditSubject } from "../subject.ts";
import { adherenceOf } from "./adherence.ts";
import { contrastOf, rulesOut, useRatio } from "./contrast.ts";
import { type AuditDesign, isFullyChecked, PASS_MARGIN, TOKEN_MARGIN } from "./design.ts";
import { isLost, passOf, type PlayedPhase, type TrialPair } from "./pairs.ts";

/** Where only checked directives go, how far the bound on task pass may lie above a tie's. */
const SLACK = 0.045;
/** Stricter than elsewhere, since any one of many checks would stop the whole removal. */
const SLIP_Z = 3.3;

/** What a confirmation could not rule out. */
export type Objection =
  | { to: "tasks" }
  | { to: "tokens" }
  | { to: "adherence"; ids: string[] };

export interface Confirmation {
  comparison: SetupComparison;
  /** The full set-up first. */
  pairs: TrialPair[];
  /** Undefined if it was accepted. */
  objection?: Objection;
}

/** The figures of the full set-up against one that lacks `off`. It judges nothing. */
export function compareSetups(played: PlayedPhase, off: readonly string[]): SetupComparison {
  const { pairs, trials } = played;
  const tokens = meansOf(pairs, "tokens");
  return {
    off: [...off],
    trials,
    pass: contrastOf(pairs, passOf),
    tokens: tokens && { ...tokens, ratio_interval: useRatio(pairs) },
    cost_usd: meansOf(pairs, "cost_usd"),
    accepted: false,
  };
}

function meansOf(
  pairs: readonly TrialPair[],
  field: "tokens" | "cost_usd",
): { with: number; without: number } | undefined {
  const known = pairs.filter(([on, off]) => on[field] && off[field]);
  if (known.length === 0) return undefined;
  const side = (at: 0 | 1): number => mean(known.map((pair) => pair[at][field]!));
  return { with: side(0), without: side(1) };
}

/** Accepts the pruned set-up only if it passes as many tasks, as cheaply, and obeys what stays. */
export function readConfirmation(
  design: AuditDesign,
  played: PlayedPhase,
  off: readonly string[],
): Confirmation {
  const gone = design.subjects.filter(({ id }) => off.includes(id));
  const staying = design.subjects.filter(({ id }) => !off.includes(id));
  const objection = tasksObjection(played, gone) ?? tokensObjection(played.pairs) ??
    adherenceObjection(played.pairs, staying);
  const comparison = { ...compareSetups(played, off), accepted: objection === undefined };
  return { comparison, pairs: played.pairs, objection };
}

function tasksObjection(played: PlayedPhase, gone: readonly AuditSubject[]): Objection | undefined {
  const allChecked = gone.every(isFullyChecked);
  const worst = contrastOf([...played.pairs, ...played.lost.map(atItsWorst)], passOf);
  const safe = worst ? rulesOut(worst, PASS_MARGIN, allChecked ? SLACK : undefined) : allChecked;
  return safe ? undefined : { to: "tasks" };
}

/** The harness may have failed on just those trials that would have shown a loss. */
function atItsWorst(pair: TrialPair): TrialPair {
  const [full, pruned] = pair.map((trial, side) =>
    isLost(trial) && trial.passed !== undefined
      ? { ...trial, passed: side === 0, error_kind: undefined }
      : trial
  );
  return [full, pruned];
}

function tokensObjection(pairs: readonly TrialPair[]): Objection | undefined {
  const ratio = useRatio(pairs);
  return ratio && 1 / ratio[0] >= TOKEN_MARGIN ? { to: "tokens" } : undefined;
}

/** A rule that stays may lean on text that goes, as "run the tests" does on how to run them. */
function adherenceObjection(
  pairs: readonly TrialPair[],
  staying: readonly AuditSubject[],
): Objection | undefined {
  const ids = staying.filter((subject) => adherenceOf(subject, pairs).some(({ z }) => z >= SLIP_Z))
    .map(({ id }) => id);
  return ids.length > 0 ? { to: "adherence", ids } : undefined;
}
