// Decides whether one more attempt may start, and how much it may cost.
import type { Failure } from "../../harness/launch/failure.ts";
import { dollars } from "../../results/numbers.ts";
import type { Stop } from "./request.ts";

/** Errors in a row that stop a run in which no trial has worked yet, and one in which some have. */
const ERRORS_AT_START = 6;
const ERRORS_LATER = 20;
/** Where money is short, a trial may still cost this many times the highest cost so far. */
const HEADROOM = 4;

/** The money of one command. */
export interface Spending {
  limit: number;
  spent: number;
}

export interface Ending {
  failure?: Failure;
  /** Undefined if the harness reported none. */
  cost: number | undefined;
}

export class RunBudget {
  stopped: Stop | undefined;
  readonly #spending: Spending;
  readonly #trialBudget: number;
  readonly #jobs: number;
  readonly #closed = new AbortController();
  #waiting: (() => void)[] = [];
  #running = 0;
  #reserved = 0;
  #highestCost: number | undefined;
  #errors = { count: 0, limit: ERRORS_AT_START, last: "" };

  constructor(spending: Spending, trialBudget: number, jobs: number, highestCost?: number) {
    this.#highestCost = highestCost;
    this.#spending = spending;
    this.#trialBudget = trialBudget;
    this.#jobs = jobs;
  }

  /** Sets aside and returns the most that the attempt may cost; undefined once the run has stopped. */
  async enter(): Promise<number | undefined> {
    while (!this.stopped) {
      const failing = this.#errors.count >= this.#errors.limit;
      const cap = failing ? undefined : this.#affordable();
      if (cap !== undefined) {
        this.#running++;
        this.#reserved += cap;
        return cap;
      }
      // An attempt that is still running may work, or leave money over.
      if (this.#running > 0) await new Promise<void>((resolve) => this.#waiting.push(resolve));
      else this.stop(failing ? this.#errorStop() : this.#budgetStop());
    }
    return undefined;
  }

  /** Ends an attempt. `cut` means that the budget of the run ended it, so it says nothing. */
  leave(cap: number, { failure, cost }: Ending): { charged: number; cut: boolean } {
    const erred = failure?.kind === "harness";
    const cut = failure?.kind === "budget" && cap < this.#trialBudget;
    // Work whose cost is unknown, as after a timeout, was not free.
    const unknown = erred || this.#spending.limit === Infinity ? 0 : this.#highestCost ?? cap;
    const charged = Math.max(cost ?? unknown, cut ? cap : 0);
    this.#spending.spent += charged;
    this.#reserved = --this.#running === 0 ? 0 : this.#reserved - cap;
    if (!erred && (cost !== undefined || cut)) {
      this.#highestCost = Math.max(this.#highestCost ?? 0, charged);
    }
    this.#errors = erred
      ? { ...this.#errors, count: this.#errors.count + 1, last: failure.message }
      : { count: 0, limit: ERRORS_LATER, last: "" };
    if (failure?.fatal) {
      this.stop({ reason: "harness", message: `No trial can work: ${failure.message}` });
    }
    this.#wake();
    return { charged, cut };
  }

  /** Lets no more attempts start. Those that run go on. */
  stop(stop: Stop): void {
    this.stopped ??= stop;
    this.#closed.abort();
    this.#wake();
  }

  /** Waits, but no longer than the run goes on. */
  pause(seconds: number): Promise<void> {
    const { signal } = this.#closed;
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        signal.removeEventListener("abort", end);
        resolve();
      };
      const timer = setTimeout(end, signal.aborted ? 0 : seconds * 1000);
      signal.addEventListener("abort", end);
    });
  }

  #affordable(): number | undefined {
    const free = this.#spending.limit - this.#spending.spent - this.#reserved;
    const share = Math.max(HEADROOM * (this.#highestCost ?? Infinity), free / this.#jobs);
    const wanted = Math.min(this.#trialBudget, share);
    const last = this.#running === 0 && free >= (this.#highestCost ?? 0);
    // Whole millionths, so that the figure can go on a command line.
    const cap = wanted <= free ? wanted : last ? free : 0;
    return cap === this.#trialBudget ? cap : Math.floor(cap * 1e6) / 1e6 || undefined;
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #errorStop(): Stop {
    const { count, last } = this.#errors;
    return { reason: "errors", message: `The last ${count} attempts ended in an error: ${last}` };
  }

  #budgetStop(): Stop {
    const [spent, limit] = [this.#spending.spent, this.#spending.limit].map(dollars);
    return {
      reason: "budget",
      message: `${spent} of the budget of ${limit} is spent, and the rest pays for no trial`,
    };
  }
}
