// Which earlier items a landing mends, by what its messages say.
import type { ItemIndex } from "./item_index.ts";
import type { Landing } from "./landings.ts";
import type { MergedItem } from "./merged_item.ts";
import type { Message } from "./message.ts";

export interface Repairs {
  /** Reverted, or named after `Fixes:`. */
  repaired: MergedItem[];
  /** Named as the cause of a fault. */
  blamed: MergedItem[];
  /** Called fixed in words that may as well mean the landing's own ticket. */
  mentioned: MergedItem[];
  /** The issues and tickets that it closes and that no item has for a name yet. */
  closed: string[];
}

/** A release brings in or lists this many other requests, or more. */
const DIGEST = 2;

/** `index` holds the items that landed before it. */
export function repairsBy({ commits, head }: Landing, index: ItemIndex): Repairs {
  // A digest repeats the words of other commits, which were counted when those landed.
  const messages = commits.map(({ message }) => message).filter(({ listed, quotes }) =>
    !quotes && index.findItself(listed).length < DIGEST
  );
  const isRelease = commits.filter(({ message }) => message.request).length > DIGEST;
  const each = (find: (message: Message) => MergedItem[]): MergedItem[] => messages.flatMap(find);
  return {
    repaired: each(({ repairs }) => index.findAll(repairs)),
    blamed: each(({ causes }) => index.findItself(causes)),
    // To close an issue again mends the item that closed it first, if this is a fix.
    mentioned: isRelease
      ? []
      : each(({ mentions, closes, follows, isFix }) =>
        isFix || head.isFix
          ? [...index.findAll([...mentions, ...closes]), ...index.findItself(follows)]
          : index.findItself(mentions)
      ),
    closed: messages.flatMap(({ mentions, closes }) => [...mentions, ...closes])
      .filter((name) => !/^[0-9a-f]+$/.test(name) && !index.find(name)),
  };
}
