// A fork or a resumed session repeats what another file has. This gives each thing to one session.
import { totalTokens } from "../harness/events/ledger.ts";
import { compareText } from "../platform/text.ts";
import type { Digest, Reply } from "./digest.ts";

/** A session with what is its own alone. */
export interface PastSession extends Digest {
  /** How many more replies it has, which another session accounts for. */
  copied: number;
}

/** Oldest first. The replies of `digests` are reused, and each is given its largest counts. */
export function withoutCopies(digests: readonly Digest[]): PastSession[] {
  const sessions = digests.toSorted((a, b) =>
    (a.start ?? 0) - (b.start ?? 0) || (a.end ?? 0) - (b.end ?? 0) || compareText(a.id, b.id)
  );
  const owned = new Map<string, Reply>();
  const seen = new Set<string>();
  const isFirst = (key: string | undefined): boolean =>
    key === undefined || seen.size < seen.add(key).size;
  return sessions.map((session) => {
    const replies = claimReplies(session.replies, owned);
    const acted = session.acted && (replies.length > 0 || session.replies.length === 0);
    return {
      ...session,
      copied: session.replies.length - replies.length,
      acted,
      replies,
      signs: session.signs.filter(({ key, type, name }) =>
        isFirst(key && `${type} ${name} ${key}`)
      ),
      occasions: session.occasions.filter(({ key, component, check }) =>
        key === undefined ? acted : isFirst(`${component} ${check} ${key}`)
      ),
    };
  });
}

/** Adds the new ones to `owned`. A larger count of an older one goes to the session that has it. */
function claimReplies(all: readonly Reply[], owned: Map<string, Reply>): Reply[] {
  return all.filter((reply) => {
    const first = owned.get(reply.id);
    if (first === undefined) owned.set(reply.id, reply);
    else if (totalTokens(reply) > totalTokens(first)) Object.assign(first, reply);
    return first === undefined;
  });
}
