// Medians, counts and spread of groups of items, and how two groups differ.
import { groupBy } from "../platform/data.ts";
import { compareText } from "../platform/text.ts";
import { type Item, type Metric, METRICS } from "./item.ts";
import type { LeadTime } from "./lead_time.ts";

/** The figures are null where `n` is 0. */
export interface Summary {
  /** The items that have a value. */
  n: number;
  unknown: number;
  median: number | null;
  q1: number | null;
  q3: number | null;
  min: number | null;
  max: number | null;
  mean: number | null;
}

export interface Group {
  items: number;
  metrics: Record<Metric, Summary>;
  /** How many of its lead times start at each of the two moments. */
  lead_time_from: Record<LeadTime["from"], number>;
}

export interface ProfileGroup extends Group {
  profile: string | null;
  mode: string | null;
}

export interface Comparison {
  by: "period" | "mode";
  /** Null compares all items. */
  profile: string | null;
  base: Group & { name: string };
  other: Group & { name: string };
  /** The median of `other` less that of `base`. */
  difference: Record<Metric, number | null>;
}

/** A null is unknown: it is counted as such, and left out of every figure. */
export function summarize(values: readonly (number | null)[]): Summary {
  const known = values.filter((value) => value !== null).sort((a, b) => a - b);
  const [min, q1, median, q3, max] = [0, 0.25, 0.5, 0.75, 1].map((share) => quantile(known, share));
  const mean = known.length === 0 ? null : tidy(known.reduce((a, b) => a + b) / known.length);
  return { n: known.length, unknown: values.length - known.length, median, q1, q3, min, max, mean };
}

/** Summarizes each metric. A value that is still partial counts as unknown. */
export function groupOf(items: readonly Item[]): Group {
  const startingAt = (start: LeadTime["from"]): number =>
    items.filter(({ lead_time_from }) => lead_time_from === start).length;
  return {
    items: items.length,
    lead_time_from: { G1: startingAt("G1"), "first-commit": startingAt("first-commit") },
    metrics: eachMetric((metric) =>
      summarize(items.map((item) => item.partial.includes(metric) ? null : item[metric]))
    ),
  };
}

export function byProfileAndMode(items: readonly Item[]): ProfileGroup[] {
  return partition(items, "profile").flatMap(([profile, own]) =>
    partition(own, "mode").map(([mode, inMode]) => ({ profile, mode, ...groupOf(inMode) }))
  );
}

/** Each pair of modes that one profile was run in. */
export function compareModes(items: readonly Item[]): Comparison[] {
  return partition(items, "profile").flatMap(([profile, own]) => {
    const modes = partition(own, "mode").filter(([mode]) => profile !== null && mode !== null);
    return modes.flatMap(([base, baseItems], index) =>
      modes.slice(index + 1).map(([other, otherItems]) =>
        compare("mode", profile, [base!, baseItems], [other!, otherItems])
      )
    );
  });
}

/** All items, and then each profile that has items on both sides, unless that is all of them. */
export function comparePeriods(
  items: readonly Item[],
  isAfter: (item: Item) => boolean,
): Comparison[] {
  const of = (profile: string | null, own: readonly Item[]): Comparison =>
    compare("period", profile, ["before", own.filter((item) => !isAfter(item))], [
      "after",
      own.filter(isAfter),
    ]);
  const profiles = partition(items, "profile")
    .filter(([profile, own]) => profile !== null && own.length < items.length)
    .map(([profile, own]) => of(profile, own));
  return [of(null, items), ...profiles.filter(({ base, other }) => base.items && other.items)];
}

function compare(
  by: Comparison["by"],
  profile: string | null,
  ...sides: [name: string, items: readonly Item[]][]
): Comparison {
  const [base, other] = sides.map(([name, items]) => ({ name, ...groupOf(items) }));
  const difference = eachMetric((metric) => {
    const from = base.metrics[metric].median;
    const to = other.metrics[metric].median;
    return from === null || to === null ? null : tidy(to - from);
  });
  return { by, profile, base, other, difference };
}

/** In order, with the unknown last. */
function partition(items: readonly Item[], key: "profile" | "mode"): [string | null, Item[]][] {
  return [...groupBy(items, (item) => item[key] ?? "")]
    .sort(([a], [b]) => Number(a === "") - Number(b === "") || compareText(a, b))
    .map(([name, own]) => [name || null, own]);
}

function eachMetric<T>(valueOf: (metric: Metric) => T): Record<Metric, T> {
  return Object.fromEntries(METRICS.map((metric) => [metric, valueOf(metric)])) as Record<
    Metric,
    T
  >;
}

/** Interpolates between the two nearest values, as spreadsheets do. */
function quantile(sorted: readonly number[], share: number): number | null {
  if (sorted.length === 0) return null;
  const position = (sorted.length - 1) * share;
  const low = sorted[Math.floor(position)];
  const high = sorted[Math.ceil(position)];
  return tidy(low + (high - low) * (position % 1));
}

function tidy(value: number): number {
  return Number(value.toFixed(8)) + 0;
}
