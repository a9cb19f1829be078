// A repo's past sessions, each read once and then kept in the cache until its files change.
import type { Check } from "../behaviour/check.ts";
import { workTreeFiles } from "../core/layout.ts";
import { adapterIds, adapterText } from "../harness/adapters.ts";
import { findSessions } from "../harness/events/sessions.ts";
import { isSystemError, reasonOf, StoneError } from "../platform/errors.ts";
import { type Adherence, adherenceOf } from "./adherence.ts";
import { Cache } from "./cache.ts";
import { type PastSession, withoutCopies } from "./copies.ts";
import { dayOf } from "./counts.ts";
import { type Digest, digestOf } from "./digest.ts";

export interface SessionQuery {
  /** Files or folders, in place of the harnesses' own stores. */
  paths?: string[];
  /** Keeps sessions that were recorded in another folder. */
  anyRepo?: boolean;
  /** A UTC day. Sessions that ended before it are left out. */
  since?: string;
}

export interface History {
  /** Oldest first. */
  sessions: PastSession[];
  /** How many more were recorded in another folder. */
  elsewhere: number;
  unreadable: { file: string; reason: string }[];
}

/** The adapter files that decide what a session is read as. */
const FORMAT_FILES = ["sessions.yaml", "calls.yaml", "hook.yaml"];

/** The sessions, each with its occasions of `checks`. Nothing is written in the repo. */
export async function readHistory(
  root: string,
  checks: readonly Check[],
  { paths, anyRepo, since = "" }: SessionQuery = {},
): Promise<History> {
  const files = workTreeFiles(root);
  const formats = adapterIds(files).flatMap((id) =>
    FORMAT_FILES.map((name) => adapterText(files, id, name))
  );
  const cache = new Cache<Digest>(root, "sessions", [formats, checks]);
  const found = findSessions({ root, files, paths, anyRepo });
  const unreadable = [...found.unreadable];
  const digests: Digest[] = [];
  for (const stored of found.sessions) {
    const key = JSON.stringify([stored.harness, stored.file, stored.id, stored.root]);
    try {
      const known = cache.get(key, stored.stamp);
      digests.push(known ?? await digestOf(stored, checks));
      if (!known) cache.set(key, stored.stamp, digests.at(-1)!);
    } catch (error) {
      // A harness may delete or replace a session while it is read.
      if (!isSystemError(error) && !(error instanceof StoneError)) throw error;
      unreadable.push({ file: stored.file, reason: reasonOf(error) });
    }
  }
  cache.store();
  // The older sessions are read too, since a fork of one must not be given its history.
  const sessions = withoutCopies(digests).filter(({ end }) =>
    end === undefined || dayOf(end) >= since
  );
  return { sessions, elsewhere: found.elsewhere, unreadable };
}

/** How past sessions stood to `checks`: what a hook with these checks would have denied. */
export async function pastAdherence(
  root: string,
  checks: readonly Check[],
  query?: SessionQuery,
): Promise<{ sessions: number; checks: Adherence[] }> {
  const { sessions } = await readHistory(root, checks, query);
  return { sessions: sessions.length, checks: adherenceOf(checks, sessions) };
}
