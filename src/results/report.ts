import { compareVariants, type Comparison } from "./comparison.ts";
import { type Interval, passK, rounded, type Verdict } from "./interval.ts";
import { type Losses, lossesOf } from "./losses.ts";
import {
  type Cell,
  cellsOf,
  mean,
  meanOf,
  meanTokens,
  type Measurement,
  type MeasurementFacts,
  sum,
  variantsOf,
} from "./measurement.ts";
import { notesOn } from "./notes.ts";
import { type Observations, observedIn } from "./observations.ts";
import { baselineOf } from "./row.ts";
import {
  ABSENT,
  compareWordings,
  CURRENT,
  currentText,
  type WordingFindings,
  wordingsIn,
} from "./wordings.ts";

export interface VariantReport extends Losses {
  /** The trials that count, which each rate is a share of. */
  trials: number;
  outcome_passes: number;
  outcome_rate: number | null;
  contract_passes: number;
  contract_rate: number | null;
  /** Present where a scenario has a behaviour check, or says whether the component should fire. */
  observed?: Observations;
  /** pass^1, pass^2, … as far as every scenario has trials. */
  pass_k: number[];
  /** Means of one trial. */
  cost_usd: number | null;
  tokens: number | null;
  seconds: number | null;
}

/** What `stone eval report --json` prints for one component, harness and model. */
export interface Report extends MeasurementFacts {
  /** These four repeat the first comparison of `basisOf`. */
  effect: number | null;
  se: number | null;
  interval: Interval;
  verdict: Verdict;
  min_gain: number;
  errors: number;
  variants: Record<string, VariantReport>;
  /** Each variant against the baseline: `with` first, then by falling effect. */
  comparisons: Comparison[];
  /** Scenarios of the eval that the verdict does not cover. */
  missing_scenarios: number;
  /** What a reader must know before acting on the verdict. */
  notes: string[];
  /** Set where wordings were played. All else in the report leaves their trials out. */
  wordings?: WordingFindings & Pick<Report, "variants">;
  /**
   * Set where the verdict, its figures and the notes are those of the repo's pooled results.
   * `variants`, `comparisons` and the counts above are always of the reported trials alone.
   */
  evidence?: Pick<Report, "variants" | "comparisons"> & { results: string[]; stale: string | null };
}

/** The figures that a report's verdict rests on: those of its pool, if it has one. */
export function basisOf(report: Report): Pick<Report, "variants" | "comparisons"> {
  return report.evidence ?? report;
}

export function buildReport(measurement: Measurement, minGain: number): Report {
  const { cells, trials: _, ...facts } = currentText(measurement);
  const rank = ({ variant, effect }: Comparison): number => variant === "with" ? 2 : effect ?? -2;
  const comparisons = compareVariants(cells, minGain).sort((a, b) => rank(b) - rank(a));
  const first = comparisons.at(0);
  const seen = new Set(cells.map(({ scenario }) => scenario)).size;
  const report = {
    ...facts,
    effect: first?.effect ?? null,
    se: first?.se ?? null,
    interval: first?.interval ?? [-1, 1],
    verdict: first?.verdict ?? "inconclusive",
    min_gain: minGain,
    errors: sum(cells.map(({ errors }) => errors)),
    variants: variantReports({ cells }),
    comparisons,
    missing_scenarios: Math.max(seen, facts.scenario_count ?? 0) - (first?.scenarios ?? seen),
  };
  const notes = notesOn(report);
  const findings = compareWordings(measurement, minGain);
  if (!findings) return { ...report, notes };
  const variants = variantReports(measurement);
  return { ...report, notes, wordings: { variants, ...findings } };
}

/** True if a trial that is of no baseline and no wording failed a check of either kind. */
export function evalFailed(measurement: Measurement): boolean {
  const { cells } = currentText(measurement);
  const baseline = baselineOf(variantsOf(cells));
  return cells.some(({ variant, flawless }) => variant !== baseline && !flawless);
}

/** The figures of each variant, by name. */
export function variantReports(
  measurement: Pick<Measurement, "cells" | "wording_hashes">,
): Record<string, VariantReport> {
  const { cells } = measurement;
  const wordings = wordingsIn(measurement);
  const names = wordings.length > 0 ? [CURRENT, ...wordings, ABSENT] : variantsOf(cells);
  return Object.fromEntries(names.map((name) => [name, variantReport(cellsOf(cells, name))]));
}

function variantReport(cells: readonly Cell[]): VariantReport {
  const total = (key: "trials" | "outcome" | "contract"): number =>
    sum(cells.map((cell) => cell[key]));
  const known = (value: number | undefined): number | null =>
    value === undefined || Number.isNaN(value) ? null : rounded(value);
  const counted = cells.filter(({ trials }) => trials > 0);
  const fewest = counted.reduce((least, { trials }) => Math.min(least, trials), total("trials"));
  const seen = observedIn(cells);
  // A trial with no occasion failed no contract check, and is no pass either.
  const idle = seen.observed?.no_contract_occasion ?? 0;
  return {
    trials: total("trials"),
    ...seen,
    ...lossesOf(cells),
    outcome_passes: total("outcome"),
    outcome_rate: known(total("outcome") / total("trials")),
    contract_passes: total("contract") - idle,
    contract_rate: known((total("contract") - idle) / (total("trials") - idle)),
    pass_k: Array.from(
      { length: Math.min(fewest, 100) },
      (_, index) => rounded(mean(counted.map((cell) => passK(cell, index + 1)))),
    ),
    cost_usd: known(meanOf(cells, "cost_usd")),
    tokens: known(meanTokens(cells)),
    seconds: known(meanOf(cells, "seconds")),
  };
}
