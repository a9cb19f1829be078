// Plays the open trials of one eval on one model, and reports them.
import { join } from "node:path";
import { plural } from "../../platform/text.ts";
import { buildReport, evalFailed } from "../../results/report.ts";
import { writeResult } from "../../results/result_file.ts";
import { isHarnessError } from "../../results/row.ts";
import { isDecided } from "../../results/stopping.ts";
import { Tally } from "../../results/tally.ts";
import { copyTrialFiles, reusableRows } from "./baseline.ts";
import { rowsOf, type TrialId } from "./folder.ts";
import { type Cue, Player, type Totals } from "./player.ts";
import type { Batch } from "./prepare.ts";
import type { Run } from "./prepared.ts";
import { writeRecord } from "./record.ts";
import type { RunOutcome, Stop } from "./request.ts";
import { allTrials, roundOf, slotOf } from "./schedule.ts";

export class Execution {
  readonly #run: Run;
  readonly #batch: Batch;
  readonly #totals: Totals;
  readonly #folder: string;
  readonly #player: Player;
  readonly #tally = new Tally();

  /** `folder` is from the repo root. */
  constructor(run: Run, folder: string, batch: Batch, totals: Totals) {
    this.#run = run;
    this.#folder = folder;
    this.#batch = batch;
    this.#totals = totals;
    this.#player = new Player({ ...run, folder }, batch, totals, (row) => {
      this.#tally.add(row);
      if (!isHarnessError(row)) run.done.add(slotOf(row));
    });
  }

  /** With `stopped`, it plays nothing, and reports what the run has so far. */
  async play(stopped?: Stop): Promise<RunOutcome> {
    if (stopped) this.#player.stop(stopped);
    try {
      this.#takeEarlierRows();
      this.#player.tell();
      return this.#finish(await this.#playAll());
    } finally {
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
      this.#player.add({ ...row, ...plan.provenance, shard: undefined, reused: true });
    }
  }

  /** True if it ended early because the verdict was clear. */
  async #playAll(): Promise<boolean> {
    const { record } = this.#run;
    const { trials: rounds, until_decided } = record.settings;
    if (!until_decided) {
      return await this.#player.play(this.#open(allTrials(record))).then(() => false);
    }
    for (let round = 1; round <= rounds; round++) {
      await this.#player.play(this.#open(roundOf(record, round)));
      // A resumed run has made the earlier looks already.
      const next = roundOf(record, round + 1).filter(({ variant }) =>
        variant !== record.settings.variants[0]
      );
      if (next.some((id) => this.#run.done.has(slotOf(id)))) continue;
      if (this.#player.stopped || round === rounds) break;
      const [measurement] = this.#tally.measurements();
      if (!isDecided(measurement, this.#config.min_gain)) continue;
      this.#batch.observer.notice?.(
        `${record.component} is decided after ${round} of ${plural(rounds, "round")}`,
      );
      this.#totals.total -= [...allTrials(record)].filter((id) =>
        id.trial > round && !this.#run.done.has(slotOf(id))
      ).length;
      this.#player.tell();
      return true;
    }
    return false;
  }

  /** The cues of those that have no row which counts. */
  *#open(ids: Iterable<TrialId>): Generator<Cue> {
    const { plan: { arms }, done } = this.#run;
    for (const id of ids) {
      if (!done.has(slotOf(id))) yield { id, arm: arms.find(({ name }) => name === id.variant)! };
    }
  }

  #finish(decided: boolean): RunOutcome {
    const { record, done } = this.#run;
    const { component, harness, model, settings } = record;
    const { root } = this.#batch;
    const folder = this.#folder;
    const { min_gain } = this.#config;
    record.finished = decided || [...allTrials(record)].every((id) => done.has(slotOf(id)));
    writeRecord(root, { folder, record });
    const stopped = record.finished ? undefined : this.#player.stopped;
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
