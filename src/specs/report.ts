// Everything that `stone spec check` finds in a work tree.
import type { Config } from "../config/config.ts";
import { type RepoFiles, workTreeFiles } from "../core/layout.ts";
import { valueAt } from "../platform/data.ts";
import { formatProblem, type Problem } from "../platform/errors.ts";
import { compareText } from "../platform/text.ts";
import { baseProblems } from "./base.ts";
import { asWarning, isAssumed, readPlan, specProblems } from "./checks.ts";
import { type Persona, readPersonas } from "./personas.ts";
import { planRuleProblems } from "./plan.ts";
import { findPlan, type PlanFiles } from "./plan_files.ts";
import { inapplicableChanges, readSpecState, stalePins } from "./replay.ts";

export interface SpecReport {
  specs: number;
  requirements: number;
  plans: number;
  personas: number;
  applied: number;
  /** The plans whose delta is not applied. */
  pending: string[];
  /** For G2. Empty unless a plan that is open, or that was asked for, names a persona. */
  assumed_personas: Persona[];
  findings: Problem[];
}

/**
 * With `names`, other plans are left out, and whatever would stop those from being applied is an
 * error. Without, the plan rules only warn about finished plans, which were approved as they are.
 */
export function checkSpecs(root: string, config: Config, names: readonly string[]): SpecReport {
  const files = workTreeFiles(root);
  const state = readSpecState(files, config);
  const file = readPersonas(files, config);
  const named = names.length > 0;
  const chosen = named ? names.map((name) => findPlan(state.plans, name, config)) : state.plans;
  const applied = new Set(state.applied.map(({ plan }) => plan));

  const ofPersonas = [...file.problems];
  const ofPlans: Problem[] = [];
  let atGate = false;
  for (const found of chosen) {
    for (const plan of readPlan(files, found, file, ofPlans)) {
      const isOpen = named || !(applied.has(found.id) || allTasksPass(files, found));
      ofPersonas.push(...plan.problems);
      ofPlans.push(...planRuleProblems(plan).map((item) => isOpen ? item : asWarning(item)));
      atGate ||= isOpen && plan.serves.length > 0;
    }
  }
  const pending = state.pending.filter(({ plan }) =>
    config.specs.deltas && chosen.some(({ id }) => id === plan)
  );
  const ofSpecs = [
    ...specProblems(files, config, state),
    ...pending.flatMap((delta) => {
      const stale = baseProblems(root, config, state, delta);
      if (!named) return stale.map(asWarning);
      return [
        ...stale,
        ...stalePins(delta, state.requirements),
        ...inapplicableChanges(delta, state.requirements),
      ];
    }),
  ];
  const live = [...state.requirements.values()].filter(({ action }) => action !== "REMOVED");
  return {
    specs: new Set(live.map(({ capability }) => capability)).size,
    requirements: live.length,
    plans: chosen.length,
    personas: file.personas.length,
    applied: applied.size,
    pending: state.pending.map(({ plan }) => plan),
    assumed_personas: atGate ? file.personas.filter(isAssumed) : [],
    findings: inOrder({ K18: ofPersonas, K19: ofSpecs, plan: ofPlans }),
  };
}

/** Sorted by place. Where one finding comes as an error and as a warning, the error stays. */
function inOrder(byCheck: Record<string, Problem[]>): Problem[] {
  const distinct = new Map<string, Problem>();
  for (const [check, problems] of Object.entries(byCheck)) {
    for (const problem of problems) {
      const key = formatProblem(asWarning(problem));
      if (distinct.get(key)?.level !== "error") distinct.set(key, { ...problem, check });
    }
  }
  return [...distinct.values()]
    .sort((a, b) => compareText(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0));
}

function allTasksPass(files: RepoFiles, { progress }: PlanFiles): boolean {
  try {
    const tasks = progress && valueAt(JSON.parse(files.read(progress) ?? ""), "tasks");
    return Array.isArray(tasks) && tasks.length > 0 && tasks.every((task) => task.passes === true);
  } catch {
    return false;
  }
}
