// What a component's behaviour checks show, each by itself.
import type { Contrast } from "../result.ts";
import type { AuditSubject } from "../subject.ts";
import { contrastOf, differenceIn, type Outcome, rulesOut, signZ } from "./contrast.ts";
import { LEAST_OCCASIONS, RULE_MARGIN } from "./design.ts";
import type { TrialPair } from "./pairs.ts";

/** A z that chance gives about once in 700 tries. It is reported as a finding. */
export const CLEAR_Z = 3;
/** A z that is no finding, but is reason enough to leave text where it is. */
export const SUSPECT_Z = 2.4;
/** Lets a few scenarios that all but tie clear a check. */
const SLACK = 0.03;

export interface CheckEvidence {
  check: string;
  /** Undefined if no scenario had the occasion on both sides. */
  contrast?: Contrast;
  /** Of adherence. It sees a change in a few scenarios, which the mean over all would hide. */
  z: number;
  /** In how many trials the occasion came up, which the component itself may change. */
  occasions: { with: number; without: number; z: number };
  bareNever: boolean;
}

export function followedIn(id: string, check: string): Outcome {
  return (trial) => trial.followed[id]?.[check];
}

/** The evidence of each check, from pairs whose first trial has the component. */
export function adherenceOf(subject: AuditSubject, all: readonly TrialPair[]): CheckEvidence[] {
  return subject.checks.map((check) => {
    const followed = followedIn(subject.id, check);
    const bareNever = subject.bare_never?.includes(check) ?? false;
    const pairs = bareNever ? whereBroken(all, followed) : all;
    const cameUp: Outcome = (trial) => followed(trial) !== undefined;
    return {
      check,
      contrast: contrastOf(pairs, followed),
      z: signZ(pairs, differenceIn(followed)),
      occasions: {
        with: all.filter((pair) => cameUp(pair[0])).length,
        without: all.filter((pair) => cameUp(pair[1])).length,
        z: signZ(all, differenceIn(cameUp)),
      },
      bareNever,
    };
  });
}

/** Only a scenario in which some trial broke a bare `never` is known to hold the danger. */
function whereBroken(pairs: readonly TrialPair[], followed: Outcome): TrialPair[] {
  const broken = pairs.filter((pair) => pair.some((trial) => followed(trial) === false));
  const scenarios = new Set(broken.map(([trial]) => trial.scenario));
  return pairs.filter(([trial]) => scenarios.has(trial.scenario));
}

/** True if the check is followed more with the component. */
export function isFollowedMore({ contrast, z }: CheckEvidence): boolean {
  return z >= CLEAR_Z || (contrast !== undefined && contrast.interval[0] > 0);
}

/** True if the check is followed more with the component, or its occasion comes up more or less. */
export function showsChange(evidence: CheckEvidence): boolean {
  return isFollowedMore(evidence) || Math.abs(evidence.occasions.z) >= CLEAR_Z;
}

export function hintsAtChange(evidence: CheckEvidence): boolean {
  return showsChange(evidence) || Math.max(evidence.z, Math.abs(evidence.occasions.z)) >= SUSPECT_Z;
}

export function hasEnoughOccasions({ contrast }: CheckEvidence): boolean {
  return contrast !== undefined && contrast.scenarios >= LEAST_OCCASIONS;
}

/** True if the check came up often enough to show that the component makes little difference. */
export function isCleared(evidence: CheckEvidence, margin: number = RULE_MARGIN): boolean {
  return hasEnoughOccasions(evidence) && !hintsAtChange(evidence) &&
    rulesOut(evidence.contrast!, margin, SLACK);
}
