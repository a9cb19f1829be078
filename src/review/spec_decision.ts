// Keeps or stops spec deltas, on the measures or for a stated reason.
import { loadProject } from "../config/project.ts";
import {
  measureSpecs,
  reviewedConfigText,
  type SpecDecision,
  type SpecReview,
} from "../metrics/spec_review.ts";
import { usageError } from "../platform/errors.ts";
import { withLock } from "../platform/lock.ts";
import { renderRepo, type RenderResult } from "../render/render.ts";

export interface SpecDecisionResult {
  /** False if drift stopped the render, so that nothing was written. */
  recorded: boolean;
  /** The review as it stands afterwards. */
  review: SpecReview;
  render: RenderResult;
}

/**
 * Records the decision in the config. It is written by a render, since the roles' text depends on
 * whether deltas are used. `onMeasured` sees the measures first, also if they then refuse it.
 */
export function decideOnSpecs(
  root: string,
  choice: SpecDecision,
  onMeasured: (review: SpecReview) => void,
): SpecDecisionResult {
  return withLock(root, () => {
    const project = loadProject(root);
    const measured = measureSpecs(project);
    onMeasured(measured);
    if (choice.reason === undefined) refuseUnsupported(choice, measured);
    const render = renderRepo(root, { configText: reviewedConfigText(project, measured, choice) });
    const recorded = render.drift.length === 0;
    return { recorded, review: recorded ? measureSpecs(loadProject(root)) : measured, render };
  });
}

function refuseUnsupported({ decision }: SpecDecision, { measures }: SpecReview): void {
  const keeps = decision === "keep";
  const supported = keeps
    ? measures.every(({ holds }) => holds === true)
    : measures.some(({ holds }) => holds === false);
  if (supported) return;
  const why = keeps ? "not all of them hold" : "none of them fails";
  throw usageError(
    `Cannot ${decision} deltas on the measures alone: ${why}`,
    'Say why with --reason "<why>"',
  );
}
