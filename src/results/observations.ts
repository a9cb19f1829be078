// What the events of trials showed: how behaviour checks went, and whether a skill fired.
import { groupBy } from "../platform/data.ts";
import { compareText, plural } from "../platform/text.ts";
import * as v from "../platform/valibot.ts";
import { share } from "./numbers.ts";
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
type Firing = Observations["should_fire"];
type Observed = { observed?: Observations };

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

/** Sentences on each check and on firing. The baseline has nothing that could fire. */
export function observationNotes(
  variants: Readonly<Record<string, Observed>>,
  baseline: string | undefined,
): string[] {
  const all = Object.entries(variants)
    .flatMap(([variant, { observed }]) => observed ? [{ variant, ...observed }] : []);
  const counts = all.flatMap(({ variant, checks }) => checks.map((one) => ({ variant, ...one })));
  const idle = all.filter(({ no_occasion }) => no_occasion > 0)
    .map(({ variant, no_occasion }) => `${variant} ${plural(no_occasion, "trial")}`);
  return [
    ...all.filter(({ variant }) => variant !== baseline).flatMap(firingNote),
    ...[...groupBy(counts, ({ name }) => name)].map(([name, own]) =>
      `Occasions on which ${name} was followed: ${
        own.map(({ variant, occasions, followed }) =>
          `${variant} ${occasions > 0 ? share(followed, occasions) : "had none"}`
        ).join(", ")
      }.`
    ),
    ...idle.length > 0
      ? [`No rate counts a trial whose checks had no occasion: ${idle.join(", ")}.`]
      : [],
  ];
}

function firingNote(
  { variant, should_fire, should_not_fire }: Observations & { variant: string },
): string[] {
  if (should_fire.trials + should_not_fire.trials === 0) return [];
  const rate = ({ trials, fired }: Firing): string =>
    trials > 0 ? share(fired, trials) : "not tried";
  const name = variant === "with" ? "" : ` in ${variant}`;
  return [
    `Fired${name} when it should: ${rate(should_fire)}. When it should not: ${
      rate(should_not_fire)
    }.`,
  ];
}
