// What the stored sessions of this repo used, by the branch that was checked out.
import type { Config } from "../config/schema.ts";
import { totalTokens, type UsageEvent } from "../harness/events/ledger.ts";
import { findSessions, readSession } from "../harness/events/sessions.ts";
import { groupBy } from "../platform/data.ts";
import type { BranchUsage } from "./cost.ts";

type Prices = Config["eval"]["prices"];

/** One entry for each branch of each session. A reply that a fork repeats counts once. */
export function sessionUsage(root: string, prices: Prices): BranchUsage[] {
  const counted = new Set<string>();
  return findSessions({ root }).sessions.flatMap((session) => {
    const replies: UsageEvent[] = [];
    const { requests, usd } = readSession(session, (event) => {
      if (event.type === "usage") replies.push(event);
    });
    const own = replies.filter(({ id }) => !counted.has(id));
    for (const { id } of own) counted.add(id);
    const branches = [...groupBy(own, ({ branch }) => branch ?? "")];
    return branches.filter(([branch]) => branch !== "").map(([branch, part]): BranchUsage => ({
      branch,
      time: Date.parse(part[0].at ?? session.start ?? ""),
      request: Object.hasOwn(requests, branch) ? `#${requests[branch]}` : undefined,
      // The harness's total covers all of a session's branches, and what a fork took over.
      usd: (part.length === replies.length ? usd : undefined) ?? priceOf(part, prices),
      tokens: part.reduce((sum, reply) => sum + totalTokens(reply), 0),
    }));
  });
}

/** Undefined if one of the replies has no price. */
function priceOf(replies: readonly UsageEvent[], prices: Prices): number | undefined {
  let total = 0;
  for (const { model = "", usd, input, cache_write, cache_read, output } of replies) {
    if (usd !== undefined) total += usd;
    else if (!Object.hasOwn(prices, model)) return undefined;
    else {
      const price = prices[model];
      total += ((input + cache_write) * price.input + output * price.output +
        cache_read * (price.cache_read ?? price.input)) / 1e6;
    }
  }
  return total;
}
