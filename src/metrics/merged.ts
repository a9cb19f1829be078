// From landings to merged items: which belong together, and which repair an earlier one.
import type { Diff } from "./history.ts";
import { ItemIndex } from "./item_index.ts";
import type { Landing } from "./landings.ts";
import type { MergedItem } from "./merged_item.ts";
import { ticketKeys } from "./message.ts";
import { itemKey, type StoredRecord } from "./records.ts";
import { repairsBy } from "./repairs.ts";

export interface Grouping {
  items: MergedItem[];
  /** What arrived with no sign of an item. */
  loose: Landing[];
  /** The names in records that match no merged item. */
  unmatched: string[];
}

export interface GroupOptions {
  diffs: ReadonlyMap<string, Diff>;
  records: readonly StoredRecord[];
  /** The folder of the plans. */
  plans: string;
  /** Count what has no sign of an item as an item too. */
  everyCommit: boolean;
  /** Whether `owner/repo` is this repo. */
  isHome(repo: string): boolean;
}

/**
 * Sorts landings, given oldest first, into items and their fixes, and gives each item its records.
 */
export function groupItems(landings: readonly Landing[], options: GroupOptions): Grouping {
  const { diffs, records, plans, everyCommit } = options;
  const recordAt = new Map(records.map((record) => [record.path, record]));
  const index = new ItemIndex(options.isHome);
  const items: MergedItem[] = [];
  const carriers = new Map<string, MergedItem>();
  const onlyPlanned = ({ landings }: MergedItem): boolean =>
    landings.every(({ tip }) => diffs.get(tip)?.paths.every((path) => path.startsWith(plans)));
  const loose: Landing[] = [];

  for (const landing of landings) {
    const diff = diffs.get(landing.tip);
    if (diff?.paths.length === 0 && diff.records.length > 0) continue;
    const carried = (diff?.records ?? []).flatMap((path) => recordAt.get(path) ?? [])
      .filter(({ branch }) => branch !== undefined);
    const messages = landing.commits.map(({ message }) => message);
    const { head } = landing;
    const ticket = ticketOf(landing, carried, index);
    const earlier = ticket === undefined ? undefined : index.tickets.get(itemKey(ticket));
    const repairs = repairsBy(landing, index);
    const repaired = new Set([...repairs.repaired, ...repairs.blamed]);
    const isFollowUp = earlier && !onlyPlanned(earlier) && (head.isFix || repaired.has(earlier));
    for (const item of repairs.mentioned) repaired.add(item);
    if (earlier && isFollowUp) repaired.add(earlier);
    else if (earlier) repaired.delete(earlier);
    for (const item of repaired) {
      item.fixes.push(landing);
      if (repairs.blamed.includes(item)) item.blames.push(landing);
    }

    const ownTicket = isFollowUp ? undefined : ticket;
    const id = ownTicket ?? head.request ?? head.branch ?? carried[0]?.item ??
      (everyCommit || (!isFollowUp && isMarked(landing)) ? landing.tip.slice(0, 10) : undefined);
    if (id === undefined) {
      if (repaired.size === 0) loose.push(landing);
      // A fix of this fix is one more for the item.
      for (const item of repaired) index.addCommits(item, landing);
      continue;
    }
    const item = (!isFollowUp && earlier) ||
      { id, landings: [], fixes: [], blames: [], records: [] };
    if (item !== earlier) items.push(item);
    item.landings.push(landing);
    if (ownTicket) index.tickets.set(itemKey(ownTicket), item);
    const tickets = messages.map((message) => message.ticket);
    index.addNames(item, [
      id,
      head.request,
      head.branch,
      ...tickets,
      ...carried.map((r) => r.item),
    ]);
    index.addIssues(item, repairs.closed);
    index.addCommits(item, landing);
    for (const { path } of carried) carriers.set(path, item);
  }

  const unmatched = new Set<string>();
  for (const record of records) {
    const item = index.tickets.get(itemKey(record.item)) ?? carriers.get(record.path) ??
      index.find(record.item, record.time);
    if (item) item.records.push(record);
    else if (!record.by_check) unmatched.add(record.item);
  }
  return { items, loose, unmatched: [...unmatched] };
}

/** Whether a landing can be an item, so that its diff is worth reading. */
export function mayBeItem(landing: Landing): boolean {
  return isMarked(landing) ||
    landing.commits.some(({ message }) => message.ticket || message.request || message.keys[0]);
}

function isMarked({ style, commits }: Landing): boolean {
  return style !== "squash" || commits.some(({ message }) => message.squashed || message.profile);
}

function ticketOf(
  { head, commits }: Landing,
  carried: readonly StoredRecord[],
  index: ItemIndex,
): string | undefined {
  const messages = [head, ...commits.map(({ message }) => message)];
  const keys = [
    ...messages.flatMap((message) => message.keys),
    ...carried.flatMap(({ item }) => ticketKeys(item)),
  ];
  // "Fix the total of SHOP-1 (SHOP-9)" is SHOP-9.
  return messages.find(({ ticket }) => ticket)?.ticket ??
    (head.isFix ? keys.find((key) => !index.find(key)) : undefined) ?? keys[0];
}
