// Puts a made-up audit into a test repo, as a run would leave it.
import type { AuditedComponent, AuditResult, DecisionCause } from "../../src/audit/result.ts";
import { writeAudit } from "../../src/audit/store.ts";
import { auditSubjects } from "../../src/audit/subjects.ts";
import { loadProject } from "../../src/config/project.ts";
import { type TestRepo, TODAY } from "./repo.ts";

const REMOVES: DecisionCause[] = ["done-anyway", "ignored", "no-effect", "redundant"];

let written = 0;

/** A component that `causes` does not name is exempt or undecided. Returns the result's path. */
export function addAudit(
  repo: TestRepo,
  causes: Record<string, DecisionCause>,
  fields: Partial<AuditResult> = {},
): string {
  const subjects = auditSubjects(loadProject(repo.root), "claude-code");
  const components = subjects.map((subject): AuditedComponent => {
    const cause = causes[subject.id] ?? (subject.exempt ? "exempt" : "too-little-evidence");
    const decision = REMOVES.includes(cause)
      ? "remove"
      : cause === "exempt"
      ? cause
      : cause === "too-little-evidence"
      ? "undecided"
      : "keep";
    return { ...subject, decision, cause, reason: `It is ${cause}.` };
  });
  return writeAudit(repo.root, {
    date: `${TODAY}T${new Date(++written * 1000).toISOString().slice(11, 19)}`,
    harness: "claude-code",
    model: "model-a",
    scripted: false,
    quick: false,
    folder: `.cornerstone/eval-runs/audit-${written}`,
    scenarios: 60,
    scenarios_hash: "0",
    trials: 480,
    spent_usd: 96,
    confirmed: true,
    comparisons: [{
      off: components.filter(({ decision }) => decision === "remove").map(({ id }) => id),
      trials: 240,
      pass: {
        with: { trials: 120, good: 90 },
        without: { trials: 120, good: 93 },
        scenarios: 60,
        interval: [-0.09, 0.05],
      },
      tokens: { with: 50_000, without: 45_000, ratio_interval: [1, 1.25] },
      cost_usd: { with: 0.21, without: 0.19 },
      accepted: true,
    }],
    components,
    limits: ["A loss of up to 5 points was not ruled out."],
    ...fields,
  });
}
