// Trials as the pairs that they were planned in. A pair counts whole, or not at all.
import type { AuditPhase, AuditTrial, PlannedTrial } from "../trial.ts";
import type { AuditDesign } from "./design.ts";

/** Two trials of one scenario. Of what is being compared, the first has it and the second lacks it. */
export type TrialPair = readonly [on: AuditTrial, off: AuditTrial];

export interface PlayedPhase {
  /** Side 0 first. */
  pairs: TrialPair[];
  /** Those in which the harness failed on either side. */
  lost: TrialPair[];
  /** How many pairs the design has for it. */
  planned: number;
  /** How many trials have a row. */
  trials: number;
}

/** True for a trial that says nothing about the set-up. */
export function isLost(trial: AuditTrial): boolean {
  return trial.error_kind === "harness" || trial.sandbox_failure === true;
}

/** Whether the task was done. A trial that ran out of time, turns or budget did not do it. */
export function passOf({ passed, error_kind }: AuditTrial): boolean | undefined {
  return passed === undefined ? undefined : passed && error_kind === undefined;
}

export function slotOf({ phase, scenario, pair, side }: PlannedTrial): string {
  return `${phase} ${pair} ${side} ${scenario}`;
}

/** Pairs the trials of one phase, in the design's order. Of two in one slot, the later counts. */
export function playedPhase(
  design: AuditDesign,
  trials: readonly AuditTrial[],
  phase: AuditPhase,
): PlayedPhase {
  const own = trials.filter((trial) => trial.phase === phase);
  const bySlot = new Map(own.map((trial) => [slotOf(trial), trial]));
  const played: PlayedPhase = { pairs: [], lost: [], planned: 0, trials: bySlot.size };
  for (const { id: scenario, pairs, graded } of design.scenarios) {
    for (let pair = 1; pair <= pairs; pair++) {
      played.planned++;
      const [first, second] = ([0, 1] as const).map((side) => {
        const trial = bySlot.get(slotOf({ phase, scenario, pair, side, off: [] }));
        // A trial that was cut short may never have had its task checked.
        return trial && graded && trial.passed === undefined && trial.error_kind
          ? { ...trial, passed: false }
          : trial;
      });
      if (!first || !second) continue;
      played[isLost(first) || isLost(second) ? "lost" : "pairs"].push([first, second]);
    }
  }
  return played;
}

/** True once every pair is played, and the harness failed in no more than a fifth of them. */
export function isComplete({ pairs, lost, planned }: PlayedPhase): boolean {
  return pairs.length + lost.length === planned && lost.length <= planned / 5;
}

/** The screen's pairs, each turned so that its first trial is the one that has the component. */
export function turnedTo(id: string, pairs: readonly TrialPair[]): TrialPair[] {
  return pairs.map((pair) => pair[0].off.includes(id) ? [pair[1], pair[0]] : pair);
}
