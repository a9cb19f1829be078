// What the events of trials showed: how behaviour checks went, and whether a skill fired.
import { groupBy } from "../platform/data.ts";
import { compareText } from "../platform/text.ts";
import * as v from "../platform/valibot.ts";
import { hasNoOccasion, type TrialRow } from "./row.ts";

const amount = v.pipe(v.number(), v.integer(), v.minValue(0));
const firingSchema = v.object({ trials: amount, fired: amount });

export const observationsSchema = v.object({
  checks: v.array(
    v.object({ name: v.string(), form: v.string(), occasions: amount, followed: amount }),
  ),
  should_fire: firingSchema,
  should_not_fire: firingSchema,
  /** Trials in which no outcome check had an occasion. No rate counts them. */
  no_occasion: amount,
  /** Other trials in which no contract check had one. The contract rate leaves them out. */
  no_contract_occasion: amount,
});

export type Observations = v.InferOutput<typeof observationsSchema>;
export type Firing = Observations["should_fire"];
export type Observed = { observed?: Observations };

/** Undefined for a trial that has no behaviour check, and no word on firing. */
export function observationsOf(row: TrialRow): Observations | undefined {
  const checks = row.checks.flatMap(({ label: name, form, occasions = 0, followed = 0 }) =>
    form ? [{ name, form, occasions, followed }] : []
  );
  if (checks.length === 0 && !row.firing) return undefined;
  const firing = (should: boolean): Firing =>
    row.firing?.should === should
      ? { trials: 1, fired: Number(row.firing.fired) }
      : { trials: 0, fired: 0 };
  const isIdle = hasNoOccasion(row, "outcome");
  return {
    checks,
    should_fire: firing(true),
    should_not_fire: firing(false),
    no_occasion: Number(isIdle),
    no_contract_occasion: Number(!isIdle && hasNoOccasion(row, "contract")),
  };
}

/** The sum, as a field to spread. It is empty where none of the items has observations. */
export function observedIn(items: readonly Observed[]): Observed {
  const all = items.flatMap(({ observed }) => observed ?? []);
  if (all.length === 0) return {};
  const total = <T>(some: readonly T[], of: (item: T) => number): number =>
    some.reduce((sum, item) => sum + of(item), 0);
  const firing = (key: "should_fire" | "should_not_fire"): Firing => ({
    trials: total(all, (one) => one[key].trials),
    fired: total(all, (one) => one[key].fired),
  });
  const checks = [...groupBy(all.flatMap(({ checks }) => checks), ({ name }) => name).values()]
    .map((own) => ({
      ...own[0],
      occasions: total(own, ({ occasions }) => occasions),
      followed: total(own, ({ followed }) => followed),
    })).sort((a, b) => compareText(a.name, b.name));
  return {
    observed: {
      checks,
      should_fire: firing("should_fire"),
      should_not_fire: firing("should_not_fire"),
      no_occasion: total(all, (one) => one.no_occasion),
      no_contract_occasion: total(all, (one) => one.no_contract_occasion),
    },
  };
}
