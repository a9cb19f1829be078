// What one session shows of each component, and what many sessions add up to.
import type { Check } from "../behaviour/check.ts";
import { canonicalJson } from "../platform/data.ts";
import { sha256 } from "../platform/hash.ts";
import { compareText } from "../platform/text.ts";

export interface Share {
  occasions: number;
  followed: number;
}

/**
 * By component id. Each use and occasion is a mark: a hash that is the same in each copy of it, so
 * that a fork adds nothing to a parent which was saved and has since been deleted.
 */
export interface SessionCounts {
  /** The UTC day on which it ended; empty if it has no times. */
  day: string;
  /** What it had at hand, where a use would have left a trace. */
  offered: string[];
  /** What it had at hand, where a use would have left none. */
  loaded: string[];
  uses: Record<string, { marks: string[]; last: string }>;
  /** Then by `checkKey`. */
  checks: Record<string, Record<string, { followed: string[]; broken: string[] }>>;
}

export interface Tally {
  state: "used" | "unused" | "unknown";
  /** The sessions that had it at hand. */
  offered: number;
  /** Those of them in which a use would have left a trace. */
  observed: number;
  uses: number;
  sessions_used: number;
  /** A UTC day. */
  last_used: string | null;
}

/** A check's name and a hash of what it asks, so that an edited check inherits no counts. */
export function checkKey({ name, form, when, test, since }: Check): string {
  return `${name} ${sha256(canonicalJson([form, when, test, since])).slice(0, 8)}`;
}

export function tally(id: string, sessions: readonly SessionCounts[]): Tally {
  const marks = new Set<string>();
  const uses = sessions.flatMap((session) => session.uses[id] ?? []).filter((own) => {
    const known = marks.size;
    for (const mark of own.marks) marks.add(mark);
    return marks.size > known;
  });
  const observed = sessions.filter(({ offered }) => offered.includes(id)).length;
  return {
    state: uses.length > 0 ? "used" : observed > 0 ? "unused" : "unknown",
    offered: observed + sessions.filter(({ loaded }) => loaded.includes(id)).length,
    observed,
    uses: marks.size,
    sessions_used: uses.length,
    last_used: uses.map(({ last }) => last).sort(compareText).at(-1) || null,
  };
}

/** The UTC day of a time in milliseconds; empty for none. */
export function dayOf(time: number | undefined): string {
  return time === undefined ? "" : new Date(time).toISOString().slice(0, 10);
}
