// Why a component is due. Each trigger is worked out from the repo, so it clears by itself.
import { daysBetween, parseDate } from "../platform/clock.ts";
import { groupBy } from "../platform/data.ts";
import { plural } from "../platform/text.ts";
import type { Drift } from "../render/file_plan.ts";
import { evalFailed } from "../results/report.ts";
import type { StoredResult } from "../results/result_reader.ts";
import { baselineOf } from "../results/row.ts";
import { tally } from "../usage/counts.ts";
import { measureCommand, stoneCommand } from "./commands.ts";
import { type HarnessModel, targetName } from "./harness_model.ts";
import { openNeeds } from "./needs.ts";
import { scriptedKeep } from "./proposal.ts";
import { hasLostText } from "./staleness.ts";
import { hasEval, lacking, type Standing } from "./standing.ts";
import { isOn } from "./targets.ts";
import type { Trigger } from "./trigger.ts";

/** In so many sessions, what one in seven needs goes unused less than 5% of the time. */
const MANY_SESSIONS = 20;

export function triggersOf(standing: Standing, today: string, drift: readonly Drift[]): Trigger[] {
  const needs = openNeeds(standing);
  const next = measureCommand(standing.state, needs.flatMap(({ targets }) => targets));
  return [
    ...drifted(standing, drift),
    ...needs.map(({ trigger, reason }) => ({ trigger, reason, next })),
    ...failedTwice(standing),
    ...unused(standing),
    ...datePassed(standing, today),
  ];
}

/** Where to run the eval for these triggers; undefined if they ask for none, empty for anywhere. */
export function targetsFor(
  standing: Standing,
  triggers: readonly Trigger[],
): HarnessModel[] | undefined {
  if (!hasEval(standing.state.entry) || !standing.state.scenarios) return undefined;
  // An edit cannot be measured until it is kept or discarded.
  if (triggers.some(({ trigger }) => trigger === "drift")) return undefined;
  const needs = openNeeds(standing);
  // A review starts from a current result on each model. A hook's script can stand in for them.
  const isForReview = triggers.some(({ trigger }) =>
    trigger === "date" || trigger === "failed-twice"
  );
  const forReview = isForReview && !scriptedKeep(standing) ? lacking(standing) : [];
  if (needs.length + forReview.length === 0) return undefined;
  const all = [
    ...needs.flatMap(({ targets }) => targets),
    ...forReview.map(({ target }) => target),
  ];
  return [
    ...new Map(
      all.map(({ harness, model }) => [targetName({ harness, model }), { harness, model }]),
    ).values(),
  ];
}

export function daysOverdue(reviewBy: string | undefined, today: string): number {
  return Math.max(0, daysBetween(parseDate(reviewBy ?? "") ?? today, today));
}

function datePassed({ state: { entry: { id, review_by } } }: Standing, today: string): Trigger[] {
  const date = parseDate(review_by ?? "");
  const days = daysOverdue(review_by, today);
  if (date !== undefined && days === 0) return [];
  return [{
    trigger: "date",
    reason: date
      ? `The review was due on ${date}, ${plural(days, "day")} ago`
      : 'It has no valid "review_by" date',
    next: stoneCommand("review", id),
  }];
}

/** A review answers for every session up to its day. */
function unused({ state: { entry: { id, reviews } }, sessions }: Standing): Trigger[] {
  const reviewed = reviews?.at(-1)?.date;
  const { uses, observed } = tally(id, sessions.filter(({ day }) => !reviewed || day > reviewed));
  if (uses > 0 || observed < MANY_SESSIONS) return [];
  const since = reviewed ? ` since its review on ${reviewed}` : "";
  return [{
    trigger: "unused",
    reason: `It was offered in ${observed} saved sessions${since}, and never used`,
    next: stoneCommand("review", id),
  }];
}

function drifted({ state }: Standing, drift: readonly Drift[]): Trigger[] {
  const { id, files } = state.entry;
  if (hasLostText(state)) {
    const reason = `Its text is no longer in ${
      files.join(", ")
    }: bring it back, or stop tracking it`;
    return [{ trigger: "drift", reason, next: stoneCommand("adopt", "--prune") }];
  }
  return drift.filter(({ ids }) => ids.includes(id)).map(({ path, cause }) => ({
    trigger: "drift",
    reason: `${path} ${cause === "edited" ? "was edited by hand" : "is not stone's own"}: ` +
      "keep that text, or pass --discard to drop it",
    next: stoneCommand("render", "--keep", id),
  }));
}

/** Runs are in a row on one model. A review answers for every run before it. */
function failedTwice({ state: { entry }, results, models }: Standing): Trigger[] {
  const last = entry.reviews?.at(-1);
  const runs = results.filter((result) =>
    hasPlayed(result) &&
    (!last || (result.measurement.date ?? "") > `${last.date}T${last.time ?? "23:59:59"}`)
  );
  const matters = (run: StoredResult): boolean =>
    run === runs.at(-1) || models.some(({ target }) => isOn(run, target));
  return [...groupBy(runs, ({ measurement }) => measurement.model)].flatMap(([model, own]) => {
    const streak = own.length - 1 -
      own.findLastIndex(({ measurement }) => !evalFailed(measurement));
    if (streak < 2 || !matters(own.at(-1)!)) return [];
    return [{
      trigger: "failed-twice",
      reason: `Its eval failed the last ${streak} runs on ${model}: see ${own.at(-1)!.path}`,
      next: stoneCommand("review", entry.id),
    }];
  });
}

/** A run of the baseline alone, or of nothing but harness errors, neither fails nor passes. */
function hasPlayed({ measurement: { cells } }: StoredResult): boolean {
  return cells.some(({ variant, trials }) => trials > 0 && !baselineOf([variant]));
}
