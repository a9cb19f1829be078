import type { Project } from "../../config/project.ts";
import { StoneError } from "../../platform/errors.ts";
import { sum } from "../../results/measurement.ts";
import { readResults } from "../../results/results.ts";
import { evalProject, loadEvaluation } from "../evaluation.ts";
import { Session } from "../session.ts";
import { budgetsOf, spendingOf } from "./budget.ts";
import { estimateOf } from "./estimate.ts";
import { Execution } from "./execute.ts";
import { newRunFolder } from "./folder.ts";
import { planRuns, type Selection } from "./plan.ts";
import type { Totals } from "./player.ts";
import { type Batch, prepareRun } from "./prepare.ts";
import type { Run } from "./prepared.ts";
import { NotLoaded } from "./reach.ts";
import { claimRun, type StoredRun, storedRuns, writeRecord } from "./record.ts";
import type { EvalRequest, Observer, RunOutcome } from "./request.ts";
import { runsToResume } from "./resume.ts";

/** Runs the evals, and returns one outcome for each component and model. */
export function runEvals(
  root: string,
  request: EvalRequest,
  observer: Observer = {},
): Promise<RunOutcome[]> {
  return Session.run(async (session) => {
    const batch = {
      root,
      request,
      session,
      observer,
      started: Date.now(),
      stored: storedRuns(root).filter(({ record }) => !record.audit),
    };
    const runs = await prepareAll(evalProject(root), batch);
    const results = readResults(root);
    const estimates = runs.map((run) => estimateOf(run, results));
    const records = runs.map(({ record }) => record);
    await observer.approve?.(estimates, budgetsOf(records));
    if (request.dry_run) return [];
    for (const [index, { cost_usd, trials }] of estimates.entries()) {
      if (cost_usd) runs[index].record.dearest_usd ??= cost_usd / trials;
    }
    const total = sum(runs.map(({ open }) => open));
    return await playAll(runs, batch, { spending: spendingOf(records), done: 0, total });
  });
}

async function prepareAll(project: Project, batch: Batch): Promise<Run[]> {
  const { request, stored, observer, session } = batch;
  if (request.resume && request.ids.length === 0 && !request.lenient) {
    const last = runsToResume(stored, request);
    if (last.length > 0) return await resumeAll(project, last, batch);
    throw new StoneError("There is no run to resume", { hint: "Name a component to start one" });
  }
  const runs: Run[] = [];
  const refusals = new Map<string, StoneError>();
  for (const id of request.ids) {
    const resumed = request.resume ? runsToResume(stored, request, id) : [];
    if (request.resume && resumed.length === 0) {
      observer.notice?.(`${id} has no run to resume, so a new one starts`);
    }
    try {
      runs.push(
        ...await (resumed.length > 0
          ? resumeAll(project, resumed, batch)
          : prepare(project, id, request, batch)),
      );
    } catch (error) {
      if (!request.lenient || !(error instanceof StoneError) || session.signal.aborted) throw error;
      refusals.set(id, error);
    }
  }
  const causes = new Map([...refusals.values()].map((error) => [error.message, error]));
  // Such as a flag that is wrong, or a harness that is not installed.
  if (runs.length === 0 && causes.size === 1) throw [...causes.values()][0];
  for (const [id, error] of refusals) observer.skipped?.(id, error);
  return runs;
}

async function resumeAll(
  project: Project,
  stored: readonly StoredRun[],
  batch: Batch,
): Promise<Run[]> {
  const runs: Run[] = [];
  for (const resumed of stored) {
    const { component, harness, model, settings } = resumed.record;
    const { scenarios = settings.scenarios, variants = settings.variants } = batch.request;
    batch.session.hold(await claimRun(batch.root, resumed.folder));
    const selection = {
      scenarios,
      variants,
      harnesses: [harness],
      models: [`${harness}:${model}`],
      sandbox: batch.request.sandbox ?? settings.sandbox,
    };
    runs.push(...await prepare(project, component, selection, batch, resumed));
  }
  return runs;
}

async function prepare(
  project: Project,
  id: string,
  selection: Selection,
  batch: Batch,
  resumed?: StoredRun,
): Promise<Run[]> {
  const { session, observer } = batch;
  const evaluation = loadEvaluation(project, id, session);
  observer.warnings?.(evaluation.suite.warnings);
  const runs: Run[] = [];
  const refusals: StoneError[] = [];
  const { harnesses = [], models = [] } = selection;
  for (const plan of await planRuns(evaluation, selection, (text) => observer.notice?.(text))) {
    try {
      runs.push(await prepareRun(plan, batch, resumed));
    } catch (error) {
      // Of the repo's harnesses, one that does not load it is left out, as long as another does.
      if (!(error instanceof NotLoaded) || harnesses.length + models.length > 0) throw error;
      refusals.push(error);
    }
  }
  if (runs.length === 0) throw refusals[0];
  for (const message of new Set(refusals.map(({ message }) => message))) {
    observer.notice?.(`${message}. That harness is left out`);
  }
  return runs;
}

async function playAll(runs: readonly Run[], batch: Batch, totals: Totals): Promise<RunOutcome[]> {
  const { root, session } = batch;
  // Every folder is made first, so that `--resume` also finds the runs that never began.
  const executions: Execution[] = [];
  for (const run of runs) {
    const folder = run.folder ?? newRunFolder(root, run.plan.evaluation.path);
    if (!run.folder) session.hold(await claimRun(root, folder));
    run.record.finished = false;
    writeRecord(root, { folder, record: run.record });
    executions.push(new Execution(run, folder, batch, totals));
  }
  const outcomes: RunOutcome[] = [];
  for (const [index, { record }] of runs.entries()) {
    // What stopped one model leaves the others free to run.
    const earlier = outcomes.find(({ stopped, harness, model }) =>
      stopped?.reason === "budget" ||
      (stopped && harness === record.harness && model === record.model)
    );
    outcomes.push(await executions[index].play(earlier?.stopped));
  }
  return outcomes;
}
