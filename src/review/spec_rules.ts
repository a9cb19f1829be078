// The spec rules are no component, but they have a review of their own.
import type { Project } from "../config/project.ts";
import { type SpecMeasure, specReview } from "../metrics/spec_review.ts";
import type { Problem } from "../platform/errors.ts";
import type { Trigger } from "./trigger.ts";

/** What `stone review` calls this item. */
export const SPECS = "specs";

export function specTriggers(
  { project, warnings }: { project: Project; warnings: Problem[] },
): Trigger[] {
  const review = specReview(project);
  if (!review?.due) return [];
  warnings.push(...review.findings);
  const { reason, measures, next } = review;
  return [{ trigger: "spec-rules", reason, details: measures.map(measureText), next }];
}

function measureText({ name, value, holds }: SpecMeasure): string {
  return `${name}: ${value}${holds === null ? "" : holds ? " (holds)" : " (does not hold)"}`;
}
