// Plays the open trials of one run, several at a time.
import { join } from "node:path";
import { StoneError } from "../../platform/errors.ts";
import { brief } from "../../platform/excerpts.ts";
import { plural } from "../../platform/text.ts";
import { buildReport, evalFailed } from "../../results/report.ts";
import { writeResult } from "../../results/result_file.ts";
import { isHarnessError, type TrialRow } from "../../results/row.ts";
import { isDecided } from "../../results/stopping.ts";
import { Tally } from "../../results/tally.ts";
import { copyTrialFiles, reusableRows } from "./baseline.ts";
import { RunBudget, type Spending } from "./budget.ts";
import { appendRow, rowsOf, saveTrial, type TrialId } from "./folder.ts";
import type { Batch } from "./prepare.ts";
import type { Run } from "./prepared.ts";
import { writeRecord } from "./record.ts";
import type { RunOutcome, Stop } from "./request.ts";
import { allTrials, roundOf, slotOf } from "./schedule.ts";
import { errorOf, type Played, playTrial } from "../trial/play.ts";

const LONGEST_WAIT_SECONDS = 120;
/** A harness refuses a budget of nothing. */
const LEAST_JUDGE_BUDGET = 0.01;

/** What goes on from one run of a command to the next. */
export interface Totals {
  spending: Spending;
  done: number;
  total: number;
}

export class Execution {
  readonly #run: Run;
  readonly #batch: Batch;
  readonly #totals: Totals;
  readonly #folder: string;
  readonly #budget: RunBudget;
  readonly #tally = new Tally();

  /** `folder` is from the repo root. */
  constructor(run: Run, folder: string, batch: Batch, totals: Totals) {
    this.#run = run;
    this.#folder = folder;
    this.#batch = batch;
    this.#totals = totals;
    const { settings, dearest_usd } = run.record;
    this.#budget = new RunBudget(
      totals.spending,
      this.#config.trial_budget,
      settings.jobs,
      dearest_usd,
    );
  }

  /** With `stopped`, it plays nothing, and reports what the run has so far. */
  async play(stopped?: Stop): Promise<RunOutcome> {
    const { signal } = this.#batch.session;
    const interrupt = (): void =>
      this.#budget.stop({ reason: "interrupted", message: "Interrupted" });
    signal.addEventListener("abort", interrupt);
    if (signal.aborted) interrupt();
    if (stopped) this.#budget.stop(stopped);
    try {
      this.#takeEarlierRows();
      this.#tell();
      return this.#finish(await this.#playAll());
    } finally {
      signal.removeEventListener("abort", interrupt);
      this.#run.templates.close();
    }
  }

  get #config(): Run["plan"]["evaluation"]["project"]["config"]["eval"] {
    return this.#run.plan.evaluation.project.config.eval;
  }

  get #path(): string {
    return join(this.#batch.root, this.#folder);
  }

  #takeEarlierRows(): void {
    const { record, sources, plan } = this.#run;
    for (const row of rowsOf(this.#path)) this.#tally.add(row);
    for (const { row, from } of reusableRows(this.#batch.root, record, sources)) {
      copyTrialFiles(row, from, this.#path);
      this.#add({ ...row, ...plan.provenance, shard: undefined, reused: true });
    }
  }

  /** True if it ended early because the verdict was clear. */
  async #playAll(): Promise<boolean> {
    const { record } = this.#run;
    const { trials: rounds, until_decided } = record.settings;
    if (!until_decided) return await this.#pool(allTrials(record)).then(() => false);
    for (let round = 1; round <= rounds; round++) {
      await this.#pool(roundOf(record, round).values());
      // A resumed run has made the earlier looks already.
      const next = roundOf(record, round + 1).filter(({ variant }) =>
        variant !== record.settings.variants[0]
      );
      if (next.some((id) => this.#run.done.has(slotOf(id)))) continue;
      if (this.#budget.stopped || round === rounds) break;
      const [measurement] = this.#tally.measurements();
      if (!isDecided(measurement, this.#config.min_gain)) continue;
      this.#batch.observer.notice?.(
        `${record.component} is decided after ${round} of ${plural(rounds, "round")}`,
      );
      this.#totals.total -= [...allTrials(record)].filter((id) =>
        id.trial > round && !this.#run.done.has(slotOf(id))
      ).length;
      this.#tell();
      return true;
    }
    return false;
  }

  async #pool(queue: Iterator<TrialId>): Promise<void> {
    const { record, done } = this.#run;
    const work = async (): Promise<void> => {
      for (let next = queue.next(); !next.done && !this.#budget.stopped; next = queue.next()) {
        if (!done.has(slotOf(next.value))) await this.#settle(next.value);
      }
    };
    const faults: unknown[] = [];
    await Promise.all(Array.from({ length: record.settings.jobs }, () =>
      work().catch((fault) => {
        if (!this.#batch.session.signal.aborted) faults.push(fault);
        this.#budget.stop({ reason: "interrupted", message: "Interrupted" });
      })));
    if (faults.length > 0) throw faults[0];
  }

  /** Plays one trial until it counts, or the retries are used up. */
  async #settle(id: TrialId): Promise<void> {
    const { plan, record: { run, settings: { retries: most, shard } } } = this.#run;
    let played: Played | undefined;
    let retries = 0;
    for (;;) {
      const next = await this.#attempt(id);
      if (!next) break;
      if (played) retries++;
      played = next;
      if (played.failure?.kind !== "harness" || retries >= most || this.#budget.stopped) break;
      // Uneven, so that trials which were refused together do not come back together.
      const wait = Math.min(this.#config.retry_seconds * 2 ** retries, LONGEST_WAIT_SECONDS) *
        (1 + Math.random() / 2);
      const cause = brief(played.failure.message, 160);
      this.#batch.observer.notice?.(
        `retry ${brief(id.scenario)} ${brief(id.variant)} #${id.trial} in ${
          Math.round(wait)
        } s: ${cause}`,
      );
      await this.#budget.pause(wait);
    }
    if (!played) return;
    const row = {
      ...saveTrial(this.#path, { ...plan.provenance, run }, id, played),
      retries,
      shard,
    };
    this.#add(row);
    this.#totals.done++;
    this.#tell(row);
  }

  /** Undefined if the run stopped first. */
  async #attempt(id: TrialId): Promise<Played | undefined> {
    const {
      plan: { evaluation, agent, executor, judge, scenarios, arms, provenance },
      templates,
      record,
    } = this.#run;
    const { session, request: { keep }, root } = this.#batch;
    const budget = await this.#budget.enter();
    if (budget === undefined) return undefined;
    const scenario = scenarios.find((item) => item.id === id.scenario)!;
    const template = templates.get(scenario, arms.find(({ name }) => name === id.variant)!);
    const limits = { timeoutSeconds: record.settings.timeout, budget, keep };
    const spec = {
      evaluation,
      scenario,
      template,
      agent,
      executor,
      steps: scenario.script ?? [],
      ...limits,
    };
    const played = await playTrial(spec, session).then((work) => {
      const left = Math.max(budget - (work.usage.cost_usd ?? 0), LEAST_JUDGE_BUDGET);
      return judge(work, { ...spec, budget: left }, session);
    }).catch((error) => {
      // A set-up command that fails says nothing about the component either.
      if (error instanceof StoneError && !session.signal.aborted) return errorOf(error);
      throw error;
    });
    const own = provenance.scripted ? 0 : played.usage.cost_usd;
    const cost = own === undefined ? undefined : own + (played.judge_cost_usd ?? 0);
    const { charged, cut } = this.#budget.leave(budget, { failure: played.failure, cost });
    if (charged > 0) {
      record.dearest_usd = Math.max(record.dearest_usd ?? 0, charged);
      record.spent_usd = Number((record.spent_usd + charged).toFixed(8));
      writeRecord(root, { folder: this.#folder, record });
    }
    return cut ? await this.#attempt(id) : played;
  }

  #add(trial: TrialRow): void {
    const { scenarioHashes } = this.#run.plan.evaluation;
    const row = { ...trial, scenario_hash: scenarioHashes.get(trial.scenario) };
    appendRow(this.#path, row);
    this.#tally.add(row);
    if (!isHarnessError(row)) this.#run.done.add(slotOf(row));
  }

  #tell(row?: TrialRow): void {
    const { done, total, spending } = this.#totals;
    this.#batch.observer.progress?.({ done, total, spent_usd: spending.spent }, row);
  }

  #finish(decided: boolean): RunOutcome {
    const { record, done } = this.#run;
    const { component, harness, model, settings } = record;
    const { root } = this.#batch;
    const folder = this.#folder;
    const { min_gain } = this.#config;
    record.finished = decided || [...allTrials(record)].every((id) => done.has(slotOf(id)));
    writeRecord(root, { folder, record });
    const stopped = record.finished ? undefined : this.#budget.stopped;
    const measurement = this.#tally.measurements().at(0);
    const whole = measurement && done.size > 0 && !stopped && !settings.shard;
    return {
      component,
      harness,
      model,
      folder,
      result_file: whole ? writeResult(root, folder, measurement, min_gain) : undefined,
      report: measurement && buildReport(measurement, min_gain),
      stopped,
      failed: measurement !== undefined && (done.size === 0 || evalFailed(measurement)),
    };
  }
}
