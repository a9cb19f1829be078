// Why a component is due. Each trigger is worked out from the repo, so it clears by itself.
import { daysBetween, parseDate } from "../platform/clock.ts";
import { plural } from "../platform/text.ts";
import { stoneCommand } from "./commands.ts";
import type { ReviewContext } from "./context.ts";
import type { Standing } from "./standing.ts";

export interface Trigger {
  trigger: string;
  reason: string;
  /** The exact next command. */
  next: string;
}

export function triggersOf(context: ReviewContext, standing: Standing): Trigger[] {
  return [datePassed].flatMap((detect) => detect(context, standing) ?? []);
}

export function daysOverdue(reviewBy: string | undefined, today: string): number {
  return Math.max(0, daysBetween(parseDate(reviewBy ?? "") ?? today, today));
}

function datePassed({ today }: ReviewContext, standing: Standing): Trigger | undefined {
  const { id, review_by } = standing.state.entry;
  const [date, days] = [parseDate(review_by ?? ""), daysOverdue(review_by, today)];
  if (date !== undefined && days === 0) return undefined;
  return {
    trigger: "date",
    reason: date
      ? `The review was due on ${date}, ${plural(days, "day")} ago`
      : 'It has no valid "review_by" date',
    next: stoneCommand("review", id),
  };
}
