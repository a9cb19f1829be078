import { type EvalFacts, evalFacts } from "../eval/facts.ts";
import type { Entry } from "../manifest/manifest.ts";
import { problemsOf } from "../platform/errors.ts";
import type { ComponentState } from "../render/inventory.ts";
import { buildReport, type Report } from "../results/report.ts";
import type { StoredResult } from "../results/result_reader.ts";
import { isComparison } from "../results/results.ts";
import type { ReviewContext } from "./context.ts";
import { changesSince, type StaleCause } from "./staleness.ts";
import { isOn, type ModelInUse, modelsInUse } from "./targets.ts";

/** A result, with its verdict by today's settings. */
export interface JudgedResult {
  result: StoredResult;
  report: Report;
  /** It covers every scenario, with few errors. */
  whole: boolean;
  changes: StaleCause[];
  /** Why it is not current. */
  stale: string | undefined;
}

export interface ModelStanding {
  target: ModelInUse;
  finding: JudgedResult | undefined;
}

/** What is known about one component. */
export interface Standing {
  state: ComponentState;
  /** Every result that can speak for this kind of component, oldest first. */
  results: StoredResult[];
  /** The models that a decision must cover, each with its latest result. */
  models: ModelStanding[];
  /** The latest result on a model that is not in use, if no model in use has one. */
  elsewhere: JudgedResult | undefined;
  scripted: JudgedResult | undefined;
}

export function standingOf(context: ReviewContext, state: ComponentState): Standing {
  const all = context.results.get(state.entry.id) ?? [];
  const facts = factsOf(context, state);
  const latest = (test: (result: StoredResult) => boolean): JudgedResult | undefined => {
    const candidates = all.filter((result) => isComparison(result) && test(result));
    return latestFinding(context, state, facts?.scenarios_hash, candidates);
  };
  const inUse = modelsInUse(context, state)
    .map((target) => ({ target, finding: latest((result) => isOn(result, target)) }));
  // An eval speaks for the roles that its scenarios play. One that plays none has the default's.
  const roles = (facts?.roles ?? ["none"]).map((role) => role === "none" ? "implementer" : role);
  const isPlayed = ({ target }: ModelStanding): boolean =>
    target.roles.some((role) => roles.includes(role));
  const elsewhere = inUse.some(({ finding }) => finding)
    ? undefined
    : latest(({ measurement }) => !measurement.scripted);
  return {
    state,
    results: all.filter(({ measurement }) => !measurement.scripted || !isText(state.entry)),
    models: inUse.filter((model) =>
      model.finding || model.target.changed.length > 0 || isPlayed(model) || !inUse.some(isPlayed)
    ),
    elsewhere: elsewhere && { ...elsewhere, stale: "no role that uses it runs on that model" },
    scripted: latest(({ measurement }) => measurement.scripted),
  };
}

/** Every finding, those on the models in use first. */
export function findingsOf({ models, elsewhere, scripted }: Standing): JudgedResult[] {
  return [...models.map(({ finding }) => finding), elsewhere, scripted]
    .filter((finding) => finding !== undefined);
}

/** The models in use that have no current result. */
export function lacking({ models }: Standing): ModelStanding[] {
  return models.filter(({ finding }) => !finding || finding.stale);
}

/** True for text that only a model can read, about which a scripted agent shows nothing. */
export function isText({ kind }: Entry): boolean {
  return kind !== "hook" && kind !== "check" && kind !== "ci-job" && kind !== "config";
}

/** True if the component is measured by an eval. A check is its own test. */
export function hasEval({ kind, eval: folder }: Entry): boolean {
  return kind !== "check" && Boolean(folder?.trim());
}

/** One broken eval must not hide what else is due. */
function factsOf(
  { project, warnings }: ReviewContext,
  { entry }: ComponentState,
): EvalFacts | undefined {
  try {
    return hasEval(entry) ? evalFacts(project, entry.id) : undefined;
  } catch (error) {
    for (const problem of problemsOf(error, entry.eval!)) {
      warnings.push({ ...problem, level: "warning" });
    }
    return undefined;
  }
}

/** The newest whole result, so that a trial run of one scenario neither hides nor clears anything. */
function latestFinding(
  context: ReviewContext,
  state: ComponentState,
  scenariosHash: string | undefined,
  candidates: readonly StoredResult[],
): JudgedResult | undefined {
  const reportOf = ({ measurement }: StoredResult): Report =>
    buildReport(measurement, context.project.config.eval.min_gain);
  const result = candidates.findLast((one) => !gapIn(reportOf(one))) ?? candidates.at(-1);
  if (!result) return undefined;
  const report = reportOf(result);
  const changes = changesSince(context, state, scenariosHash, result);
  const stale = changes.length > 0 ? `${changes[0].text} since` : gapIn(report);
  return { result, report, whole: !gapIn(report), changes, stale };
}

function gapIn({ missing_scenarios, comparisons }: Report): string | undefined {
  if (comparisons.some(({ too_many_errors }) => too_many_errors)) {
    return "too many of its trials were harness errors";
  }
  return missing_scenarios > 0 ? "it covers only some scenarios" : undefined;
}
