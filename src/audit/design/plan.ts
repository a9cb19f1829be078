import { seededRandom, shuffled } from "../../platform/random.ts";
import type { AuditPhase, PlannedTrial } from "../trial.ts";
import { type AuditDesign, variedOf } from "./design.ts";

const PHASES: readonly AuditPhase[] = ["quick", "screen", "confirm", "confirm-again"];

/**
 * The trials of a phase in their order of play, which depends on the design alone. Every scenario
 * has its first pair before any has its second, and the two trials of a pair follow each other in
 * a random order, so that a slow hour of the API falls on both sides alike.
 *
 * @param pruned What side 1 lacks. The screen has none: it tosses a coin for each component.
 */
export function planPhase(
  design: AuditDesign,
  phase: AuditPhase,
  pruned?: readonly string[],
): PlannedTrial[] {
  const random = seededRandom(Math.imul(design.seed, 0x2c1b3c6d) + PHASES.indexOf(phase) + 1);
  const ids = variedOf(design).map(({ id }) => id);
  const rounds = Math.max(0, ...design.scenarios.map(({ pairs }) => pairs));
  const planned: PlannedTrial[] = [];
  for (let pair = 1; pair <= rounds; pair++) {
    const due = design.scenarios.filter(({ pairs }) => pairs >= pair);
    for (const { id: scenario } of shuffled(due, random)) {
      const off: string[][] = [[], [...pruned ?? []]];
      if (!pruned) { for (const id of ids) off[random() < 0.5 ? 0 : 1].push(id); }
      for (const side of shuffled([0, 1] as const, random)) {
        planned.push({ phase, scenario, pair, side, off: off[side] });
      }
    }
  }
  return planned;
}
