import { basename, join } from "node:path";
import type { Problem } from "../../platform/errors.ts";
import { buildReport, evalFailed, type Report } from "../../results/report.ts";
import { writeResult } from "../../results/result_file.ts";
import type { Row } from "../../results/row.ts";
import { Tally } from "../../results/tally.ts";
import { evalProject, loadEvaluation } from "../evaluation.ts";
import { Session } from "../session.ts";
import { appendRow, newRunFolder, saveTrial } from "./folder.ts";
import { planRuns, type RunPlan, type Selection } from "./plan.ts";
import { Templates } from "./templates.ts";
import { playTrial } from "./trial.ts";

export interface EvalRequest extends Selection {
  ids: readonly string[];
  trials?: number;
  timeoutSeconds?: number;
  /** Leaves each trial's workspace on disk. */
  keep?: boolean;
}

export interface Observer {
  notice?(text: string): void;
  warnings?(problems: readonly Problem[]): void;
  trial?(row: Row): void;
}

export interface RunOutcome {
  /** From the repo root. */
  folder: string;
  result_file: string | undefined;
  report: Report | undefined;
  /** A trial of a variant other than the baseline failed a check. */
  failed: boolean;
}

/** Runs the evals, and returns one outcome for each component and model. */
export function runEvals(
  root: string,
  request: EvalRequest,
  observer: Observer = {},
): Promise<RunOutcome[]> {
  return Session.run(async (session) => {
    const project = evalProject(root);
    const plans: RunPlan[] = [];
    for (const id of request.ids) {
      const evaluation = loadEvaluation(project, id, session);
      observer.warnings?.(evaluation.suite.warnings);
      plans.push(...await planRuns(evaluation, request, (text) => observer.notice?.(text)));
    }
    const outcomes: RunOutcome[] = [];
    for (const plan of plans) outcomes.push(await execute(plan, request, session, observer));
    return outcomes;
  });
}

async function execute(
  { evaluation, agent, harnesses, scenarios, variants, provenance }: RunPlan,
  request: EvalRequest,
  session: Session,
  observer: Observer,
): Promise<RunOutcome> {
  const { root, config: { eval: settings } } = evaluation.project;
  const { trials = settings.trials, timeoutSeconds = settings.timeout, keep } = request;
  const templates = new Templates({ ...evaluation, harnesses }, session);
  const cells = scenarios.flatMap((scenario) =>
    variants.map((variant) => ({ scenario, variant, template: templates.get(scenario, variant) }))
  );
  const folder = newRunFolder(root, evaluation.path);
  const facts = { ...provenance, run: `${basename(folder)}-${crypto.randomUUID().slice(0, 8)}` };
  const tally = new Tally();
  for (let trial = 1; trial <= trials; trial++) {
    for (const { scenario, variant, template } of cells) {
      const steps = scenario.script ?? [];
      const budget = settings.trial_budget;
      const spec = { evaluation, scenario, template, agent, steps, timeoutSeconds, budget, keep };
      const id = { scenario: scenario.id, variant, trial };
      const row = saveTrial(join(root, folder), facts, id, await playTrial(spec, session));
      appendRow(join(root, folder), row);
      tally.add(row);
      observer.trial?.(row);
    }
  }
  templates.close();
  const [measurement] = tally.measurements();
  const measured = measurement.cells.some((cell) => cell.trials > 0);
  return {
    folder,
    result_file: measured ? writeResult(root, folder, measurement, settings.min_gain) : undefined,
    report: buildReport(measurement, settings.min_gain),
    failed: !measured || evalFailed(measurement),
  };
}
