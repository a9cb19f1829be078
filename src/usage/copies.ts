// A fork or a resumed session repeats what another file has. This gives each thing to one session.
import { groupBy } from "../platform/data.ts";
import { compareText } from "../platform/text.ts";
import type { Digest, Reply } from "./digest.ts";

/** A session with what is its own alone. */
export interface PastSession extends Digest {
  /** The id of its first reply, copied or not. */
  origin: string | undefined;
  /** How many of the main agent's replies another session accounts for. */
  copied: number;
}

/** Oldest first. Files with one session id are one session, and a reply has its largest counts. */
export function withoutCopies(digests: readonly Digest[]): PastSession[] {
  const sessions = [...groupBy(digests, ({ harness, id }) => `${harness} ${id}`).values()]
    .map(joined).sort((a, b) =>
      (a.start ?? 0) - (b.start ?? 0) || (a.end ?? 0) - (b.end ?? 0) || compareText(a.id, b.id)
    );
  const largest = new Map<string, Reply>();
  for (const reply of digests.flatMap(({ replies }) => replies)) {
    const other = largest.get(reply.id);
    if (!other || size(reply) > size(other)) largest.set(reply.id, reply);
  }
  const seen = new Set<string>();
  const isFirst = (key: string | undefined): boolean =>
    key === undefined || seen.size < seen.add(key).size;
  return sessions.map((session) => {
    const replies = session.replies.filter(({ id }) => isFirst(`reply ${id}`));
    const mainIds = (all: readonly Reply[]): Set<string> =>
      new Set(all.filter(({ subagent }) => subagent === undefined).map(({ id }) => id));
    const main = mainIds(session.replies);
    const acted = session.acted && (replies.length > 0 || session.replies.length === 0);
    return {
      ...session,
      origin: [...main].at(0),
      copied: main.size - mainIds(replies).size,
      acted,
      replies: replies.map(({ id }) => largest.get(id)!),
      signs: session.signs.filter(({ key, type, name }) =>
        isFirst(key && `${type} ${name} ${key}`)
      ),
      occasions: session.occasions.filter(({ key, component, check }) =>
        key === undefined ? acted : isFirst(`${component} ${check} ${key}`)
      ),
    };
  });
}

/** The longest of a session's files, then what only the others have. */
function joined(files: Digest[]): Digest {
  const [longest, ...others] = files.sort((a, b) =>
    b.replies.length - a.replies.length || (b.end ?? 0) - (a.end ?? 0)
  );
  if (others.length === 0) return longest;
  const withKeys = <T extends { key?: string }>(of: (digest: Digest) => T[]): T[] => [
    ...of(longest),
    ...others.flatMap(of).filter(({ key }) => key !== undefined),
  ];
  const times = files.flatMap(({ start, end }) => [start ?? [], end ?? []].flat());
  return {
    ...longest,
    start: times.length > 0 ? Math.min(...times) : undefined,
    end: times.length > 0 ? Math.max(...times) : undefined,
    replies: files.flatMap(({ replies }) => replies),
    signs: withKeys(({ signs }) => signs),
    occasions: withKeys(({ occasions }) => occasions),
  };
}

function size({ input, output, cache_read, cache_write }: Reply): number {
  return input + output + cache_read + cache_write;
}
