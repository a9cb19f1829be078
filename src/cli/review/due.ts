import { currentProject } from "../../config/project.ts";
import { parseDate } from "../../platform/clock.ts";
import { paint, print, printJson } from "../../platform/terminal.ts";
import { plural, sortedUnique } from "../../platform/text.ts";
import { readContext, type ReviewContext } from "../../review/context.ts";
import { type DueItem, dueItems, isOwnedBy } from "../../review/due.ts";
import { noteProblems } from "../_problems.ts";
import type { ReviewFlags } from "../review.ts";

export function listDue({ owner, json }: ReviewFlags): void {
  const context = readContext(currentProject());
  const due = dueItems(context).filter((item) => owner === undefined || isOwnedBy(item, owner));
  const retired = context.manifest.retired ?? [];
  noteProblems(context.warnings);
  if (json) return printJson({ today: context.today, due, retired });
  for (const item of due) print(`${itemText(item)}\n`);
  if (retired.length > 0) print(`Removed earlier: ${retired.map(({ id }) => id).join(", ")}.`);
  print(due.length > 0 ? `stone review: ${due.length} due.` : nothingDue(context, owner));
}

function itemText({ id, owner, tokens, days_overdue, triggers }: DueItem): string {
  const facts = [
    owner,
    tokens.always > 0 && `${plural(tokens.always, "token")} on every run`,
    days_overdue > 0 && `${plural(days_overdue, "day")} overdue`,
  ].filter(Boolean).join(", ");
  return [
    `${paint("bold", id)} ${paint("dim", `(${facts})`)}`,
    ...triggers.map(({ trigger, reason }) => `  ${paint("yellow", `${trigger}:`)} ${reason}`),
    ...[...new Set(triggers.map(({ next }) => next))].map((next) =>
      `  ${paint("cyan", `$ ${next}`)}`
    ),
  ].join("\n");
}

function nothingDue({ components }: ReviewContext, owner: string | undefined): string {
  if (owner !== undefined) return `stone review: nothing is due for ${owner}.`;
  const [next] = sortedUnique(
    components.flatMap(({ entry }) => parseDate(entry.review_by ?? "") ?? []),
  );
  return `stone review: nothing is due.${next ? ` The next review date is ${next}.` : ""}`;
}
