// Plays whole audits of made-up repos through the shipped design, and scores them against the truth.
import { nextStep } from "../../src/audit/design/course.ts";
import type { AuditDesign } from "../../src/audit/design/design.ts";
import { judgeAudit } from "../../src/audit/design/judge.ts";
import { sizeAudit } from "../../src/audit/design/size.ts";
import type { AuditTrial, PlannedTrial } from "../../src/audit/trial.ts";
import { seededRandom } from "../../src/platform/random.ts";
import { mean, sum } from "../../src/results/measurement.ts";
import { ModelRepo, type Part, USUAL_WORLD, type World } from "./audit_model.ts";

/** Plays each phase once, with no retries, until the design asks for no more. */
export function playAudit(
  design: AuditDesign,
  play: (planned: PlannedTrial) => AuditTrial,
): AuditTrial[] {
  const trials: AuditTrial[] = [];
  while (true) {
    const missing = nextStep(design, trials)?.missing ?? [];
    if (missing.length === 0) return trials;
    trials.push(...missing.map(play));
  }
}

/** All but `trials` are shares. */
export interface AuditScores {
  trials: number;
  /** Of the tokens of useless components. */
  uselessRemoved: number;
  /** Of the helpful components, the redundant pair aside. */
  helpfulRemoved: number;
  /** Of the audits: those that lose 10 points of task pass or more. */
  tenPointsLost: number;
  /** Of the audits in which the redundant pair has a check: those that keep just one of it. */
  oneTwinKept: number;
  /** Of the audits. */
  bothTwinsRemoved: number;
}

export interface Conditions extends Partial<World> {
  /** The trials that the budget pays for. */
  affordable?: number;
}

export function simulateAudits(conditions: Conditions, repos: number, seed: number): AuditScores {
  const random = seededRandom(seed);
  const audits = Array.from({ length: repos }, () => {
    const repo = new ModelRepo({ ...USUAL_WORLD, ...conditions }, random);
    const { design } = sizeAudit({
      subjects: repo.parts.map(({ subject }) => subject),
      pool: repo.pool,
      quick: false,
      seed: Math.floor(random() * 2 ** 32),
      affordable: conditions.affordable,
    });
    const trials = playAudit(design, (planned) => repo.play(planned));
    const removed = new Set(
      judgeAudit(design, trials).components.filter(({ decision }) => decision === "remove")
        .map(({ id }) => id),
    );
    const parts = repo.parts.map((part) => ({ ...part, gone: removed.has(part.subject.id) }));
    const twinsGone = parts.filter(({ worth, gone }) => worth === "twin" && gone).length;
    return { trials: trials.length, loss: repo.lossWithout(removed), parts, twinsGone };
  });
  const parts = audits.flatMap((audit) => audit.parts);
  const useless = parts.filter(({ worth }) => worth === "useless");
  const helpful = parts.filter(({ worth }) => worth !== "useless" && worth !== "twin");
  const tokensOf = (some: Part[]): number => sum(some.map(({ subject }) => subject.tokens));
  const withCheckedTwins = audits.filter((audit) => audit.parts[0].subject.checks.length > 0);
  return {
    trials: mean(audits.map(({ trials }) => trials)),
    uselessRemoved: tokensOf(useless.filter(({ gone }) => gone)) / tokensOf(useless),
    helpfulRemoved: shareOf(helpful, ({ gone }) => gone),
    tenPointsLost: shareOf(audits, ({ loss }) => loss > 0.0999),
    oneTwinKept: shareOf(withCheckedTwins, ({ twinsGone }) => twinsGone === 1),
    bothTwinsRemoved: shareOf(audits, ({ twinsGone }) => twinsGone === 2),
  };
}

function shareOf<T>(all: readonly T[], holds: (one: T) => boolean): number {
  return all.filter(holds).length / all.length;
}
