// Joins the sessions that were read with those that are saved, so that nothing counts twice.
import { sameData } from "../platform/data.ts";
import type { SessionCounts } from "./counts.ts";
import type { PastSession } from "./copies.ts";
import { hashed } from "./digest.ts";
import type { SavedSession } from "./saved.ts";

export interface Joined {
  /** Every session, read or saved, once. */
  all: SavedSession[];
  /** Those that the saved files lack, or have otherwise. */
  unsaved: SavedSession[];
}

export function joinSaved(
  sessions: readonly PastSession[],
  saved: readonly SavedSession[],
  countsOf: (session: PastSession) => SessionCounts,
): Joined {
  const all = new Map(saved.map((row) => [row.session, row]));
  const unsaved: SavedSession[] = [];
  for (const session of sessions) {
    const key = hashed(`${session.harness} ${session.id}`);
    const earlier = all.get(key);
    const replies = session.replies.length + session.copied;
    if (earlier && earlier.replies > replies) continue;
    const row: SavedSession = {
      ...keepingOthers(earlier, countsOf(session)),
      session: key,
      replies,
      revision: earlier?.revision ?? 0,
    };
    if (earlier && sameData(row, earlier)) continue;
    row.revision++;
    all.set(row.session, row);
    unsaved.push(row);
  }
  return { all: [...all.values()], unsaved };
}

/** What was counted for a component that the session no longer speaks of stays. */
function keepingOthers(earlier: SessionCounts | undefined, counts: SessionCounts): SessionCounts {
  if (!earlier) return counts;
  const present = new Set([...counts.offered, ...counts.loaded]);
  const isGone = (id: string): boolean => !present.has(id);
  const gone = <T>(byId: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(byId).filter(([id]) => isGone(id)));
  return {
    day: counts.day,
    offered: [...earlier.offered.filter(isGone), ...counts.offered].sort(),
    loaded: [...earlier.loaded.filter(isGone), ...counts.loaded].sort(),
    uses: { ...gone(earlier.uses), ...counts.uses },
    checks: { ...gone(earlier.checks), ...counts.checks },
  };
}
