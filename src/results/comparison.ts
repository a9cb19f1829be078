import {
  effectInterval,
  type EffectSummary,
  type Interval,
  pairedInterval,
  rounded,
  summariseEffect,
  type Verdict,
  verdictOf,
} from "./interval.ts";
import { type Cell, cellsOf, mean, meanOf, meanTokens, sum, variantsOf } from "./measurement.ts";
import { type More, toDecide } from "./projection.ts";
import { baselineOf } from "./row.ts";

/** Variant minus baseline for one trial, as the mean over scenarios. */
export interface Difference {
  difference: number;
  /** The baseline's own mean. */
  baseline: number;
  interval: Interval | null;
}

/** One variant against the baseline. */
export interface Comparison {
  variant: string;
  baseline: string;
  /** The scenarios that have trials in both. */
  scenarios: number;
  effect: number | null;
  se: number | null;
  interval: Interval;
  verdict: Verdict;
  cost_usd: Difference | null;
  tokens: Difference | null;
  seconds: Difference | null;
  /** No gain is shown, and cost or tokens are surely higher. */
  adds_cost: boolean;
  too_many_errors: boolean;
  /** Both variants passed, or both failed, every trial. */
  too_easy: boolean;
  too_hard: boolean;
  /** What would settle an inconclusive verdict, if the effect stays as measured. */
  to_decide: { more_scenarios: More | null; more_trials: More | null } | null;
}

type CellPair = readonly [variant: Cell, baseline: Cell];

/** Each variant against the baseline; none if there is no baseline. */
export function compareVariants(cells: readonly Cell[], minGain: number): Comparison[] {
  const variants = variantsOf(cells);
  const baseline = baselineOf(variants);
  if (baseline === undefined) return [];
  return variants.slice(0, -1).map((variant) => compare(cells, variant, baseline, minGain));
}

export function pairsOf(cells: readonly Cell[], variant: string, baseline: string): CellPair[] {
  const counted = cells.filter(({ trials }) => trials > 0);
  const others = new Map(cellsOf(counted, baseline).map((cell) => [cell.scenario, cell]));
  return cellsOf(counted, variant).flatMap((cell) => {
    const other = others.get(cell.scenario);
    return other ? [[cell, other] as const] : [];
  });
}

/** True if more than a fifth of a variant's trials are harness errors. */
export function hasTooManyErrors(cells: readonly Cell[], variant: string): boolean {
  const own = cellsOf(cells, variant);
  return sum(own.map(({ errors }) => errors)) * 4 > sum(own.map(({ trials }) => trials));
}

function compare(
  cells: readonly Cell[],
  variant: string,
  baseline: string,
  minGain: number,
): Comparison {
  const pairs = pairsOf(cells, variant, baseline);
  const evidence = summariseEffect(pairs);
  const interval = effectInterval(evidence);
  const too_many_errors = [variant, baseline].some((name) => hasTooManyErrors(cells, name));
  const verdict = too_many_errors ? "inconclusive" : verdictOf(interval, minGain);
  const cost_usd = differenceIn(pairs, (cell) => meanOf([cell], "cost_usd"));
  const tokens = differenceIn(pairs, (cell) => meanTokens([cell]));
  const everyCell = (test: (cell: Cell) => boolean): boolean =>
    pairs.length > 0 && pairs.flat().every(test);
  const isOpen = verdict === "inconclusive" && !too_many_errors && pairs.length > 0;
  return {
    variant,
    baseline,
    scenarios: pairs.length,
    effect: pairs.length > 0 ? rounded(evidence.effect) : null,
    se: pairedError(evidence),
    interval,
    verdict,
    cost_usd,
    tokens,
    seconds: differenceIn(pairs, (cell) => meanOf([cell], "seconds")),
    adds_cost: verdict !== "helps" && !too_many_errors &&
      [cost_usd, tokens].some((found) => (found?.interval?.[0] ?? 0) > 0),
    too_many_errors,
    too_easy: everyCell(({ outcome, trials }) => outcome === trials),
    too_hard: everyCell(({ outcome }) => outcome === 0),
    to_decide: isOpen ? toDecide(evidence, minGain, meanOf(pairs.flat(), "cost_usd")) : null,
  };
}

function pairedError({ spread, scenarios }: EffectSummary): number | null {
  return scenarios < 2 ? null : rounded(Math.sqrt(spread / scenarios));
}

function differenceIn(
  pairs: readonly CellPair[],
  valueOf: (cell: Cell) => number | undefined,
): Difference | null {
  const known = pairs.map((pair) => pair.map(valueOf))
    .filter((values): values is number[] => !values.includes(undefined));
  if (known.length === 0) return null;
  const differences = known.map(([variant, baseline]) => variant - baseline);
  return {
    difference: rounded(mean(differences)),
    baseline: rounded(mean(known.map(([, baseline]) => baseline))),
    interval: pairedInterval(differences) ?? null,
  };
}
