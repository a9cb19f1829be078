// From an audit's trials to a decision on each component.
import type { AuditedComponent, AuditResult } from "../result.ts";
import type { AuditSubject } from "../subject.ts";
import type { AuditTrial } from "../trial.ts";
import {
  adherenceOf,
  type CheckEvidence,
  hintsAtChange,
  isCleared,
  showsChange,
} from "./adherence.ts";
import { compareSetups } from "./confirm.ts";
import { type Course, courseOf } from "./course.ts";
import { type AuditDesign, exemptionOf, hasChecks, isFullyChecked, variedOf } from "./design.ts";
import { limitsOf } from "./limits.ts";
import type { TrialPair } from "./pairs.ts";
import * as reasons from "./reasons.ts";
import { readScreen, type Screened } from "./screen.ts";

export type Judgement = Pick<AuditResult, "components" | "comparisons" | "confirmed" | "limits">;

/** Decides on every subject. Only an accepted confirmation removes, so it is safe at any point. */
export function judgeAudit(design: AuditDesign, trials: readonly AuditTrial[]): Judgement {
  const course = courseOf(design, trials);
  const [first] = course.phases;
  const screen = design.quick ? [] : readScreen(design, first.pairs);
  const components = design.subjects.map((subject) => {
    const exemption = exemptionOf(subject);
    if (exemption !== undefined) return audited(subject, reasons.exempt(exemption), []);
    if (design.quick) return quickly(subject, first.pairs);
    const screened = screen.find((one) => one.subject === subject)!;
    const { ruling, checks } = decide(screened, screen, course);
    return {
      ...audited(subject, ruling, checks),
      pass_z: screened.passZ,
      token_z: screened.tokenZ,
    };
  });
  const comparisons = design.quick
    ? [compareSetups(first, variedOf(design).map(({ id }) => id))]
    : course.confirmations.map(({ comparison }) => comparison);
  const confirmed = comparisons.at(-1)?.accepted ?? false;
  return { components, comparisons, confirmed, limits: limitsOf(design, course, components) };
}

function audited(
  subject: AuditSubject,
  { basis, ...ruling }: reasons.Ruling,
  checks: readonly CheckEvidence[],
): AuditedComponent {
  const measured = checks.flatMap(({ check, contrast }) =>
    contrast ? [[check, contrast] as const] : []
  );
  if (measured.length === 0) return { ...subject, ...ruling };
  const adherence = basis?.contrast ?? measured[0][1];
  return { ...subject, ...ruling, adherence, adherence_by_check: Object.fromEntries(measured) };
}

function quickly(subject: AuditSubject, pairs: readonly TrialPair[]): AuditedComponent {
  const checks = adherenceOf(subject, pairs);
  const ruling = checks.some(showsChange) ? reasons.changed(checks) : reasons.quick(checks);
  return audited(subject, ruling, checks);
}

function decide(
  screened: Screened,
  screen: readonly Screened[],
  course: Course,
): { ruling: reasons.Ruling; checks: CheckEvidence[] } {
  const { subject, hold, coveredBy } = screened;
  const tried = course.confirmations.filter(({ comparison }) =>
    comparison.off.includes(subject.id)
  );
  const last = tried.at(-1);
  if (hold !== undefined || !last) {
    const covered = screen.filter((other) => other.coveredBy === subject.id);
    const ruling = hold === undefined
      ? reasons.unfinished()
      : reasons.held(hold, screened, covered.map((other) => other.subject.id));
    return { ruling, checks: screened.checks };
  }
  // In the screen, text is often on in place of its twin. Only the pruned set-up lacks both.
  const confirming = adherenceOf(subject, last.pairs);
  if (confirming.some(showsChange)) {
    return { ruling: reasons.slipped(confirming), checks: confirming };
  }
  const checks = coveredBy ? confirming : adherenceOf(subject, [...screened.pairs, ...last.pairs]);
  if (confirming.some(hintsAtChange)) {
    return { ruling: reasons.unclear(confirming), checks: confirming };
  }
  if (!coveredBy && checks.some(showsChange)) return { ruling: reasons.changed(checks), checks };
  if (last.objection) {
    const again = course.open && isFullyChecked(subject);
    return { ruling: again ? reasons.unfinished() : reasons.notConfirmed(last), checks };
  }
  if (!checks.every((check) => isCleared(check))) {
    return { ruling: reasons.unclear(checks), checks };
  }
  const ruling = coveredBy
    ? reasons.redundant(coveredBy, checks)
    : hasChecks(subject)
    ? reasons.needless(checks)
    : reasons.noEffect(last.comparison);
  return { ruling: reasons.withUnchecked(ruling, subject, last.comparison), checks };
}
