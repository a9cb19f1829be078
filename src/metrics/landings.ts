// Cuts a branch's history into landings: what arrived on it in one step.
import type { Commit } from "./history.ts";
import type { Message } from "./message.ts";

export interface Landing {
  /** A squash and a rebase of one commit look alike, and both count as `squash`. */
  style: "merge" | "squash" | "rebase";
  /** The branch after it and before it. */
  tip: string;
  base: string | undefined;
  time: number;
  /** Oldest first. */
  commits: Commit[];
  /** The message that names it: a merge's own, else the first. */
  head: Message;
}

/** The commits of one rebase are written within moments of each other. */
const BATCH_MS = 2000;

/** Oldest first. `branch` is the name of the branch that `tip` ends. */
export function findLandings(
  commits: ReadonlyMap<string, Commit>,
  tip: string,
  branch: string,
): Landing[] {
  const seen = new Set<string>();
  const landings: Landing[] = [];
  const line = (start: string): Commit[] => {
    const found: Commit[] = [];
    for (let at = commits.get(start); at && !seen.has(at.id); at = commits.get(at.parents[0])) {
      found.push(at);
    }
    return found;
  };
  // The newest is at the bottom.
  const stack = line(tip);
  const entered = new Set<string>();
  while (stack.length > 0) {
    const commit = stack.pop()!;
    const { id, parents, committed: time, message } = commit;
    const last = landings.at(-1);
    if (parents.length < 2 && last && continues(last, commit)) {
      Object.assign(last, { style: "rebase", tip: id, time }).commits.push(commit);
    } else if (parents.length < 2) {
      landings.push({
        style: "squash",
        tip: id,
        base: parents[0],
        time,
        commits: [commit],
        head: message,
      });
    } else if (!isPull(message, branch)) {
      const own = [...takeAncestors(commits, parents.slice(1), seen), commit];
      landings.push({
        style: "merge",
        tip: id,
        base: parents[0],
        time,
        commits: own,
        head: message,
      });
    } else if (!entered.has(id)) {
      // A pull puts the branch's real line on the second parent.
      entered.add(id);
      stack.push(commit);
      for (const earlier of line(parents[1])) stack.push(earlier);
      continue;
    }
    seen.add(id);
  }
  return landings;
}

function isPull({ branch: merged, request }: Message, branch: string): boolean {
  const bare = (name: string): string => name.replace(/^(?:origin|upstream)\//, "");
  return merged !== undefined && request === undefined && bare(merged) === bare(branch);
}

/** The commits that only these parents lead to, oldest first. They become seen. */
export function takeAncestors<T extends Pick<Commit, "id" | "parents" | "authored">>(
  commits: ReadonlyMap<string, T>,
  parents: readonly string[],
  seen: Set<string>,
): T[] {
  const found: T[] = [];
  for (const open = [...parents]; open.length > 0;) {
    const commit = commits.get(open.pop()!);
    if (!commit || seen.has(commit.id)) continue;
    seen.add(commit.id);
    found.push(commit);
    open.push(...commit.parents);
  }
  return found.reverse().sort((a, b) => a.authored - b.authored);
}

/** A rebase leaves no mark but a shared ticket, or commits that were rewritten together. */
function continues(landing: Landing, commit: Commit): boolean {
  const previous = landing.commits.at(-1)!;
  const { message } = commit;
  if (landing.style === "merge" || !landing.base || commit.parents[0] !== landing.tip) return false;
  if ([previous.message, message].some((own) => own.request || own.squashed)) return false;
  const together = previous.committerEmail === commit.committerEmail &&
    Math.abs(commit.committed - previous.committed) <= BATCH_MS &&
    [previous, commit].every(({ authored, committed }) => authored !== committed);
  const ticket = ticketOf(message);
  const earlier = ticket && landing.commits.find((own) => ticketOf(own.message))?.message;
  if (!earlier) return together;
  const startsRepair = message.isFix ||
    message.repairs.some((name) =>
      name.toLowerCase() === ticket || !earlier.repairs.includes(name)
    );
  return ticket === ticketOf(earlier) && (together || !startsRepair);
}

function ticketOf({ ticket, keys }: Message): string | undefined {
  return (ticket ?? keys[0])?.toLowerCase();
}
