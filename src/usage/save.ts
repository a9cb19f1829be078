// Joins the sessions that were read with those that are saved, so that nothing counts twice.
import { groupBy, sameData } from "../platform/data.ts";
import { sha256 } from "../platform/hash.ts";
import type { SessionCounts } from "./counts.ts";
import type { PastSession } from "./copies.ts";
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
  const read = new Set(sessions.map(sessionKey));
  const absent = groupBy(saved.filter((row) => !read.has(row.session)), ({ origin }) => origin);
  const unsaved: SavedSession[] = [];
  for (const session of sessions) {
    const earlier = all.get(sessionKey(session));
    const replies = session.copied + mainReplies(session).length;
    if (earlier && earlier.replies > replies) continue;
    // A fork repeats its parent, which may be saved and gone from the harness's store.
    const origin = session.origin ? fingerprint(session.origin) : "";
    const kin = origin ? absent.get(origin) ?? [] : [];
    const accounted = kin.length === 0
      ? 0
      : earlier?.copied ?? Math.max(...kin.map((row) => row.replies));
    const copied = Math.min(replies, Math.max(session.copied, accounted));
    const row: SavedSession = {
      ...keepingOthers(earlier, countsOf(withoutFirst(session, copied - session.copied))),
      session: sessionKey(session),
      origin,
      replies,
      copied,
      revision: earlier?.revision ?? 0,
    };
    if (sameData(row, earlier)) continue;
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

/** The session without what happened before its first `count` replies were over. */
function withoutFirst(session: PastSession, count: number): PastSession {
  if (count === 0) return session;
  const replies = mainReplies(session);
  const from = replies[count]?.at ?? Infinity;
  const isLater = ({ at = 0 }: { at?: number }): boolean => at >= from;
  return {
    ...session,
    signs: session.signs.filter(isLater),
    occasions: session.occasions.filter(isLater),
  };
}

function mainReplies({ replies }: PastSession): PastSession["replies"] {
  return replies.filter(({ subagent }) => subagent === undefined);
}

function sessionKey({ harness, id }: PastSession): string {
  return fingerprint(`${harness} ${id}`);
}

function fingerprint(text: string): string {
  return sha256(text).slice(0, 16);
}
