import {
  effectInterval,
  type EffectSummary,
  type Interval,
  intervalDespiteErrors,
  type Pair,
  pairedInterval,
  rounded,
  summariseEffect,
  type Verdict,
  verdictOf,
} from "./interval.ts";
import { type Cell, cellsOf, mean, meanOf, meanTokens, sum, variantsOf } from "./measurement.ts";
import { type ToDecide, toDecide } from "./projection.ts";
import { baselineOf } from "./row.ts";
import {
  isTooEasy,
  isTooHard,
  neverCameUp,
  neverFired,
  restsOnTimeouts,
  type Unsettled,
} from "./unsettled.ts";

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
  /** It allows for either outcome of each trial that ended in an error. */
  interval: Interval;
  verdict: Verdict;
  /** Why nothing may be decided on this comparison, whatever its verdict. */
  unsettled: Unsettled | null;
  cost_usd: Difference | null;
  tokens: Difference | null;
  seconds: Difference | null;
  /** The verdict is `no-gain` or `harms`, and cost or tokens are surely higher. */
  adds_cost: boolean;
  too_many_errors: boolean;
  /** Both variants passed, or both failed, nearly every trial, and no difference is shown. */
  too_easy: boolean;
  too_hard: boolean;
  /** What would settle an inconclusive verdict, if the effect stays as measured. */
  to_decide: ToDecide | null;
}

type CellPair = Pair<Cell>;

/** Each variant against the baseline; none if there is no baseline. */
export function compareVariants(cells: readonly Cell[], minGain: number): Comparison[] {
  const variants = variantsOf(cells);
  const baseline = baselineOf(variants);
  if (baseline === undefined) return [];
  return variants.slice(0, -1).map((variant) => compare(cells, variant, baseline, minGain));
}

/** The cells of each scenario that has trials that count in both variants. */
export function pairsOf(cells: readonly Cell[], variant: string, baseline: string): CellPair[] {
  return playedPairs(cells.filter(({ trials }) => trials > 0), variant, baseline);
}

function playedPairs(cells: readonly Cell[], variant: string, baseline: string): CellPair[] {
  const others = new Map(cellsOf(cells, baseline).map((cell) => [cell.scenario, cell]));
  return cellsOf(cells, variant).flatMap((cell) => {
    const other = others.get(cell.scenario);
    return other ? [[cell, other] as const] : [];
  });
}

/** True if more than a fifth of a variant's trials are harness errors. */
function hasTooManyErrors(cells: readonly Cell[], variant: string): boolean {
  const own = cellsOf(cells, variant);
  return sum(own.map(({ errors }) => errors)) * 4 > sum(own.map(({ trials }) => trials));
}

/** One variant against another, as one of so many `tests` that must hold together. */
export function compare(
  cells: readonly Cell[],
  variant: string,
  baseline: string,
  minGain: number,
  tests: number = 1,
): Comparison {
  const pairs = pairsOf(cells, variant, baseline);
  const summary = summariseEffect(pairs);
  const interval = intervalDespiteErrors(
    playedPairs(cells.filter(({ trials, errors }) => trials + errors > 0), variant, baseline),
    tests,
  );
  const too_many_errors = [variant, baseline].some((name) => hasTooManyErrors(cells, name));
  const verdict = too_many_errors ? "inconclusive" : verdictOf(interval, minGain);
  const showsNoDifference = verdict === "no-gain" || verdict === "inconclusive";
  const too_easy = showsNoDifference && isTooEasy(pairs);
  const too_hard = showsNoDifference && isTooHard(pairs);
  const restsOnErrors = verdict === "inconclusive" &&
    verdictOf(effectInterval(summary, "many", tests), minGain) !== "inconclusive";
  const unsettled = firstReason([
    ["errors", too_many_errors],
    ["timeouts", restsOnTimeouts(pairs, verdict, minGain)],
    ["never-fired", showsNoDifference && neverFired(cellsOf(cells, variant))],
    [
      "no-occasion",
      showsNoDifference && neverCameUp([variant, baseline].flatMap((name) => cellsOf(cells, name))),
    ],
    ["too-easy", too_easy],
    ["too-hard", too_hard],
    ["unknown-outcomes", restsOnErrors],
  ]);
  const cost_usd = differenceIn(pairs, (cell) => meanOf([cell], "cost_usd"));
  const tokens = differenceIn(pairs, (cell) => meanTokens([cell]));
  const isOpen = verdict === "inconclusive" && !unsettled && pairs.length > 0 && tests === 1;
  return {
    variant,
    baseline,
    scenarios: pairs.length,
    effect: pairs.length > 0 ? rounded(summary.effect) : null,
    se: pairedError(summary),
    interval,
    verdict,
    unsettled,
    cost_usd,
    tokens,
    seconds: differenceIn(pairs, (cell) => meanOf([cell], "seconds")),
    adds_cost: (verdict === "no-gain" || verdict === "harms") &&
      [cost_usd, tokens].some((found) => (found?.interval?.[0] ?? 0) > 0),
    too_many_errors,
    too_easy,
    too_hard,
    to_decide: isOpen ? toDecide(summary, minGain, meanOf(pairs.flat(), "cost_usd")) : null,
  };
}

function firstReason(reasons: readonly [Unsettled, holds: boolean][]): Unsettled | null {
  return reasons.find(([, holds]) => holds)?.[0] ?? null;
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
