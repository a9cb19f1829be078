// Reads the screen: which components the confirmation should try to do without.
import type { AuditSubject } from "../subject.ts";
import {
  adherenceOf,
  type CheckEvidence,
  CLEAR_Z,
  followedIn,
  hasEnoughOccasions,
  isCleared,
  isFollowedMore,
  showsChange,
} from "./adherence.ts";
import { type Difference, differenceIn, logUseIn, signZ } from "./contrast.ts";
import { coverOf } from "./cover.ts";
import { type AuditDesign, hasChecks, isFullyChecked, LEAST_GRADED, variedOf } from "./design.ts";
import { passOf, type TrialPair, turnedTo } from "./pairs.ts";

/** With no check, a weak sign of use holds a component back. Against its checks, only a strong one. */
const HOLDING_Z = { checked: { pass: 2.5, tokens: 2.5 }, unchecked: { pass: 0.5, tokens: 2 } };
/** Wider than the margin for removal, since the confirmation's trials narrow the interval. */
const CANDIDATE_MARGIN = 0.3;
/** Tasks that nothing passes cannot show a loss. */
const LEAST_PASSABLE = 10;

/** Why the screen does not put a component to the confirmation. */
export type Hold =
  | "changes-behaviour"
  | "helps-tasks"
  | "saves-tokens"
  | "checks-unclear"
  | "may-help-tasks"
  | "may-save-tokens"
  | "few-graded"
  | "few-passable"
  | "covers";

export interface Screened {
  subject: AuditSubject;
  /** Turned to this component. */
  pairs: TrialPair[];
  checks: CheckEvidence[];
  passZ: number;
  /** A saving is positive. */
  tokenZ: number;
  /** Undefined for a candidate. */
  hold?: Hold;
  /** For a candidate that is needed only where this other component is absent. */
  coveredBy?: string;
}

/** One entry for each component that trials switch off. */
export function readScreen(design: AuditDesign, all: readonly TrialPair[]): Screened[] {
  const tasksHold = tasksHoldOf(all);
  const use = differenceIn(logUseIn(all));
  const screened = variedOf(design).map((subject) => {
    const pairs = turnedTo(subject.id, all);
    const one: Screened = {
      subject,
      pairs,
      checks: adherenceOf(subject, pairs),
      passZ: signZ(pairs, differenceIn(passOf)),
      tokenZ: 0 - signZ(pairs, use),
    };
    return { ...one, hold: holdOf(one) ?? (isFullyChecked(subject) ? undefined : tasksHold) };
  });
  markCovered(screened, tasksHold === undefined);
  return screened;
}

function holdOf({ subject, checks, passZ, tokenZ }: Screened): Hold | undefined {
  if (checks.some(showsChange)) return "changes-behaviour";
  if (passZ >= CLEAR_Z) return "helps-tasks";
  if (tokenZ >= CLEAR_Z) return "saves-tokens";
  if (!checks.every((check) => isCleared(check, CANDIDATE_MARGIN))) return "checks-unclear";
  const holding = HOLDING_Z[isFullyChecked(subject) ? "checked" : "unchecked"];
  if (passZ > holding.pass) return "may-help-tasks";
  return tokenZ > holding.tokens ? "may-save-tokens" : undefined;
}

/** Why the tasks cannot speak for text that has no check, if they cannot. */
function tasksHoldOf(pairs: readonly TrialPair[]): Hold | undefined {
  const trials = pairs.flat();
  const scenariosIn = (some: typeof trials) => new Set(some.map(({ scenario }) => scenario)).size;
  const graded = trials.filter((trial) => passOf(trial) !== undefined);
  if (scenariosIn(graded) < LEAST_GRADED) return "few-graded";
  return scenariosIn(graded.filter(passOf)) < LEAST_PASSABLE ? "few-passable" : undefined;
}

/** Of components that do the same work, makes candidates of all but the shortest. */
function markCovered(screened: readonly Screened[], tasksCanTell: boolean): void {
  const byId = new Map(screened.map((one) => [one.subject.id, one]));
  for (const one of [...screened].sort((a, b) => b.subject.tokens - a.subject.tokens)) {
    const others = screened.filter((other) => other !== one && !other.coveredBy);
    const ids = others.map(({ subject }) => subject.id);
    const covers = effectsOf(one, tasksCanTell).map((effect) => coverOf(one.pairs, effect, ids));
    if (covers.length === 0 || covers.some((id) => id === undefined || id !== covers[0])) continue;
    one.coveredBy = covers[0];
    one.hold = undefined;
    byId.get(covers[0]!)!.hold ??= "covers";
    for (const other of screened) {
      if (other.coveredBy === one.subject.id) other.coveredBy = one.coveredBy;
    }
  }
}

/** All that a component was seen to change. None if something else speaks for it as well. */
function effectsOf(one: Screened, tasksCanTell: boolean): Difference[] {
  const { subject, checks, hold } = one;
  if (one.tokenZ >= CLEAR_Z) return [];
  const tasks = one.passZ >= CLEAR_Z ? [differenceIn(passOf)] : [];
  if (!isFullyChecked(subject) && !tasksCanTell) return [];
  if (!hasChecks(subject)) return tasks;
  if (hold !== "changes-behaviour" || !checks.every(hasEnoughOccasions)) return [];
  const changed = checks.filter((check) => !isCleared(check, CANDIDATE_MARGIN));
  if (!changed.every(isFollowedMore)) return [];
  return [...tasks, ...changed.map(({ check }) => differenceIn(followedIn(subject.id, check)))];
}
