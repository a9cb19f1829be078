import type { AgentEvent, Tokens } from "./event.ts";

export type UsageEvent = Extract<AgentEvent, { type: "usage" }>;

/** What the files of one session share, so that it counts each thing once. */
export class Ledger {
  /** What the session's version can show, whether or not it happened. */
  readonly shows = new Set<string>();
  /** The largest count for each reply: a harness writes a reply again as it grows. */
  readonly replies = new Map<string, UsageEvent>();
  /** Branch to the number of the pull request that the session opened for it. */
  readonly requests = new Map<string, number>();
  /** Lines and rows that could not be read. */
  skipped = 0;
  readonly #keys = new Set<string>();

  /** True the first time that it is given a key. */
  isNew(key: string): boolean {
    return this.#keys.size < this.#keys.add(key).size;
  }

  /** True if no count of this reply so far is as large. */
  isLargest(id: string, tokens: Tokens): boolean {
    const known = this.replies.get(id);
    return !known || totalTokens(tokens) > totalTokens(known);
  }
}

export function totalTokens({ input, output, cache_read, cache_write }: Tokens): number {
  return input + output + cache_read + cache_write;
}
