import { compareText } from "../platform/text.ts";
import type { ContextCost } from "../render/inventory.ts";
import type { ReviewContext } from "./context.ts";
import { standingOf } from "./standing.ts";
import { daysOverdue, type Trigger, triggersOf } from "./triggers.ts";

export interface DueItem {
  id: string;
  kind: string;
  owner: string;
  review_by: string | null;
  days_overdue: number;
  tokens: ContextCost;
  triggers: Trigger[];
}

/** What is due, with the most at stake first. */
export function dueItems(context: ReviewContext): DueItem[] {
  return context.components.map((state): DueItem => {
    const { id, kind, owner = "", review_by } = state.entry;
    return {
      id,
      kind,
      owner,
      review_by: review_by ?? null,
      days_overdue: daysOverdue(review_by, context.today),
      tokens: state.tokens,
      triggers: triggersOf(context, standingOf(context, state)),
    };
  }).filter(({ triggers }) => triggers.length > 0)
    .sort((a, b) => stake(b) - stake(a) || compareText(a.id, b.id));
}

/** Owners match in any case, and with or without an `@`. */
export function isOwnedBy({ owner }: DueItem, name: string): boolean {
  const plain = (text: string): string => text.trim().replace(/^@/, "").toLowerCase();
  return plain(owner) === plain(name);
}

/** The tokens of a typical run, times the months overdue. What costs no token still counts. */
function stake({ tokens, days_overdue }: DueItem): number {
  return (50 + tokens.always + tokens.on_use / 10) * (1 + days_overdue / 30);
}
