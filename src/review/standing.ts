import type { Entry } from "../manifest/manifest.ts";
import type { ComponentState } from "../render/inventory.ts";
import { buildReport, type Report } from "../results/report.ts";
import type { StoredResult } from "../results/result_reader.ts";
import { isComparison } from "../results/results.ts";
import type { ReviewContext } from "./context.ts";
import { stalenessOf } from "./staleness.ts";
import { isOn, type ModelInUse, modelsInUse } from "./targets.ts";

/** A result, with its verdict by today's settings. */
export interface Finding {
  result: StoredResult;
  report: Report;
  /** Why it is not current. */
  stale: string | undefined;
}

/** What is known about one component. */
export interface Standing {
  state: ComponentState;
  /** Every result that can speak for this kind of component, oldest first. */
  results: StoredResult[];
  /** The models that a decision must cover, each with its latest result. */
  models: { target: ModelInUse; finding: Finding | undefined }[];
  /** The latest result on a model that is not in use, if no model in use has one. */
  elsewhere: Finding | undefined;
  scripted: Finding | undefined;
}

export function standingOf(context: ReviewContext, state: ComponentState): Standing {
  const all = context.results.get(state.entry.id) ?? [];
  const latest = (test: (result: StoredResult) => boolean): Finding | undefined => {
    const candidates = all.filter((result) => isComparison(result) && test(result));
    return latestFinding(context, state, candidates);
  };
  const inUse = modelsInUse(context, state)
    .map((target) => ({ target, finding: latest((result) => isOn(result, target)) }));
  const role = all.findLast(({ measurement }) => measurement.role)?.measurement.role ??
    "implementer";
  const hasRole = inUse.some(({ target }) => target.roles.includes(role));
  const elsewhere = inUse.some(({ finding }) => finding)
    ? undefined
    : latest(({ measurement }) => !measurement.scripted);
  return {
    state,
    results: all.filter(({ measurement }) => !measurement.scripted || !isText(state.entry)),
    models: inUse.filter(({ target, finding }) =>
      finding || !hasRole || target.roles.includes(role) || target.changed.length > 0
    ),
    elsewhere: elsewhere && { ...elsewhere, stale: "no role that uses it runs on that model" },
    scripted: latest(({ measurement }) => measurement.scripted),
  };
}

/** Every finding, those on the models in use first. */
export function findingsOf({ models, elsewhere, scripted }: Standing): Finding[] {
  return [...models.map(({ finding }) => finding), elsewhere, scripted]
    .filter((finding) => finding !== undefined);
}

/** True for text that only a model can read, about which a scripted agent shows nothing. */
export function isText({ kind }: Entry): boolean {
  return kind !== "hook" && kind !== "check" && kind !== "ci-job" && kind !== "config";
}

/** True if the component is measured by an eval. A check is its own test. */
export function hasEval({ kind, eval: folder }: Entry): boolean {
  return kind !== "check" && Boolean(folder?.trim());
}

/** The newest result, unless an older one is current and covers scenarios that it leaves out. */
function latestFinding(
  context: ReviewContext,
  state: ComponentState,
  candidates: readonly StoredResult[],
): Finding | undefined {
  let newest: Finding | undefined;
  for (const result of candidates.toReversed()) {
    const report = buildReport(result.measurement, context.project.config.eval.min_gain);
    const changed = stalenessOf(context, state, result);
    const partial = report.missing_scenarios > 0 ? "it covers only some scenarios" : undefined;
    const finding = { result, report, stale: changed ?? partial };
    if (finding.stale === undefined) return finding;
    newest ??= finding;
    if (changed) break;
  }
  return newest;
}
