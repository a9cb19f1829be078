// Adds trials up by scenario and variant.
import { MEASURES } from "../harness/usage.ts";
import { groupBy } from "../platform/data.ts";
import { type Cell, compareNames, countIn, sum, sumsOf, variantsOf } from "./measurement.ts";
import { observedIn } from "./observations.ts";
import type { TrialRecord } from "./trial_record.ts";

/** One cell for each scenario and variant that has a record, in the order of `mergeCells`. */
export function cellsFrom(records: Iterable<TrialRecord>): Cell[] {
  return mergeCells(Array.from(records, cellOfTrial));
}

/** Sums the cells of each scenario and variant. Sorted by scenario, with the baseline last. */
export function mergeCells(cells: readonly Cell[]): Cell[] {
  const merged = [...groupBy(cells, ({ scenario, variant }) => `${scenario}\0${variant}`).values()]
    .map(sumOfCells);
  const variants = variantsOf(merged);
  return merged.sort((a, b) =>
    compareNames(a.scenario, b.scenario) ||
    variants.indexOf(a.variant) - variants.indexOf(b.variant)
  );
}

function cellOfTrial(record: TrialRecord): Cell {
  const { scenario, variant, outcome, contract, error_kind, observed } = record;
  const isError = error_kind === "harness";
  const counts = !isError && !observed?.no_occasion;
  const usage = Object.entries(counts ? record.usage : {})
    .map(([measure, value]) => [measure, { count: 1, total: value, squares: value * value }]);
  return {
    scenario,
    variant,
    trials: Number(counts),
    errors: Number(isError),
    outcome: Number(counts && outcome),
    contract: Number(counts && contract),
    flawless: isError || (outcome && contract),
    timeouts: Number(error_kind === "timeout"),
    over_budget: Number(error_kind === "budget"),
    sandbox_failures: Number(isError && record.sandbox_failure === true),
    ...observedIn([record]),
    usage: Object.fromEntries(usage),
  };
}

function sumOfCells(cells: readonly Cell[]): Cell {
  const total = (key: "trials" | "errors" | "outcome" | "contract"): number =>
    sum(cells.map((cell) => cell[key]));
  const usage = MEASURES.map((measure) => [measure, sumsOf(cells, measure)] as const);
  return {
    scenario: cells[0].scenario,
    variant: cells[0].variant,
    trials: total("trials"),
    errors: total("errors"),
    outcome: total("outcome"),
    contract: total("contract"),
    flawless: cells.every(({ flawless }) => flawless),
    timeouts: countIn(cells, "timeouts"),
    over_budget: countIn(cells, "over_budget"),
    sandbox_failures: countIn(cells, "sandbox_failures"),
    ...observedIn(cells),
    usage: Object.fromEntries(usage.filter(([, sums]) => sums)),
  };
}
