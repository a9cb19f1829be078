// What an item cost: by its records, else by the agent sessions that ran on its branch.
import type { MergedItem } from "./merged_item.ts";
import { ticketKeys } from "./message.ts";
import { itemKey, total } from "./records.ts";

/** What a session, or a part of one, used while one branch was checked out. */
export interface BranchUsage {
  /** The short name, such as `feature/SHOP-1-cart`. */
  branch: string;
  /** When it began, in milliseconds. */
  time: number;
  /** `#12` or `!12`, if the session names its request. A squash keeps that and loses the branch. */
  request?: string;
  /** Left out where the harness does not say. */
  usd?: number;
  /** In, from the cache and out. */
  tokens?: number;
}

export interface Cost {
  usd: number | null;
  tokens: number | null;
  from: "records" | "sessions" | null;
  /** The figures that one of the runs did not give. */
  lacking: ("usd" | "tokens")[];
}

/**
 * Gives each use to the first item of its request, branch or ticket that was merged after it. Use on
 * a `shared` branch, or after the last such merge, is no item's.
 */
export function usageByItem(
  items: readonly MergedItem[],
  usage: readonly BranchUsage[],
  shared: readonly string[],
): Map<MergedItem, BranchUsage[]> {
  const merged = ({ landings }: MergedItem): number => landings.at(-1)!.time;
  const named = new Map<string, MergedItem[]>();
  for (const item of usage.length > 0 ? items.toSorted((a, b) => merged(a) - merged(b)) : []) {
    const names = [
      item.id,
      ...item.landings.flatMap(({ head }) => [head.request, head.branch]),
      ...item.records.map(({ branch }) => branch),
    ];
    for (const key of new Set(names.flatMap((name) => name ? itemKey(name) : []))) {
      named.set(key, [...named.get(key) ?? [], item]);
    }
  }
  const byItem = new Map<MergedItem, BranchUsage[]>();
  for (const use of usage.filter(({ branch }) => !shared.includes(branch))) {
    const item = [use.request ?? [], use.branch, ticketKeys(use.branch.toUpperCase())].flat()
      .flatMap((name) => named.get(itemKey(name)) ?? []).find((one) => merged(one) >= use.time);
    if (item && !byItem.get(item)?.push(use)) byItem.set(item, [use]);
  }
  return byItem;
}

/** Records come first and alone, since a recorded run may be one of the sessions. */
export function costOf({ records }: MergedItem, usage: readonly BranchUsage[]): Cost {
  const costs = records.filter(({ kind }) => kind === "cost");
  const recorded = [...new Map(costs.map((cost) => [cost.output ?? cost.path, cost])).values()];
  const hasRecords = recorded.length > 0;
  const parts: readonly Pick<BranchUsage, "usd" | "tokens">[] = hasRecords ? recorded : usage;
  // A person may give the two figures in two records.
  const runs = hasRecords ? recorded.filter(({ output }) => output) : parts;
  return {
    usd: total(parts, ({ usd }) => usd),
    tokens: total(parts, ({ tokens }) => tokens),
    from: hasRecords ? "records" : usage.length > 0 ? "sessions" : null,
    lacking: (["usd", "tokens"] as const).filter((key) =>
      runs.some((run) => run[key] === undefined)
    ),
  };
}
