// What a run does when a subscription's limit strikes: wait for its end, or stop.
import type { Failure } from "../../harness/launch/failure.ts";
import { brief } from "../../platform/excerpts.ts";
import type { Stop } from "./request.ts";

/** For clocks that differ, and so that a time in the past does not start trial after trial. */
const MARGIN_MS = 5000;
/** Pauses in a row after which no trial worked. */
const MOST_PAUSES = 3;

export class UsageLimit {
  #until = 0;
  #pauses = 0;

  /** `longestWait` is in seconds. `resume` says how to go on after Ctrl-C. */
  constructor(
    readonly longestWait: number,
    readonly notice?: (text: string) => void,
    readonly resume: string = "use --resume",
  ) {}

  /** By the wall clock, which goes on while a laptop sleeps. */
  get secondsLeft(): number {
    return Math.max(0, this.#until - Date.now()) / 1000;
  }

  /** Begins or extends the pause. Returns why the run stops instead, if it does. */
  strike({ message, resets }: Failure): Stop | undefined {
    const stop = (why: string): Stop => ({
      reason: "usage-limit",
      message: `The usage limit is reached, ${why}: ${brief(message, 300)}`,
      ...resets !== undefined && { resets_at: new Date(resets).toISOString() },
    });
    const isPaused = this.secondsLeft > 0;
    if (resets === undefined) {
      return isPaused ? undefined : stop("and the harness does not say when it lifts");
    }
    if (Math.max(resets - Date.now(), 1) > this.longestWait * 1000) {
      return stop(`and lifts at ${clock(resets)}, which is further off than eval.max_wait`);
    }
    if (!isPaused && ++this.#pauses > MOST_PAUSES) {
      return stop(`and has not lifted after ${MOST_PAUSES} pauses`);
    }
    this.#until = Math.max(this.#until, Math.max(resets, Date.now()) + MARGIN_MS);
    if (isPaused) return undefined;
    this.notice?.(
      `paused until ${clock(this.#until)}: the usage limit is reached (${brief(message, 160)}). ` +
        `To go on later instead, press Ctrl-C and ${this.resume}`,
    );
    return undefined;
  }

  /** A trial has worked. */
  lifted(): void {
    this.#pauses = 0;
  }
}

/** In local time, with the date unless that is today. */
function clock(time: number): string {
  const date = new Date(time);
  const local = new Date(time - date.getTimezoneOffset() * 60_000).toISOString();
  const isToday = date.toDateString() === new Date().toDateString();
  return isToday ? local.slice(11, 16) : `${local.slice(11, 16)} on ${local.slice(0, 10)}`;
}
