// Wordings and models side by side, as tables that the terminal, a file or a page can show.
import type { Comparison } from "./comparison.ts";
import type { Gap, ModelsReport } from "./models.ts";
import { dollars, fixed, NO_VALUE, points, pointsRange, share, signed } from "./numbers.ts";
import type { Report, VariantReport } from "./report.ts";
import { ABSENT, CURRENT } from "./wordings.ts";

export interface ComparisonTables {
  title: string;
  tables: { header: string[]; rows: string[][] }[];
  notes: string[];
}

const FIGURES = ["Outcome", "Cost", "Tokens", "Errors"];

function figuresOf({ outcome_passes, trials, cost_usd, tokens, errors }: VariantReport): string[] {
  return [share(outcome_passes, trials), dollars(cost_usd), fixed(tokens, 0), String(errors)];
}

function wordingName(variant: string): string {
  return variant === CURRENT ? "current text" : variant === ABSENT ? "no text" : variant;
}

function findingOf({ verdict, unsettled }: Comparison): string {
  const words = { helps: "better", harms: "worse", "no-gain": "no gain", inconclusive: "unclear" };
  return unsettled ? "unsettled" : words[verdict];
}

/** Undefined for a report with no wordings. */
export function wordingTables(
  { component, model, wordings }: Report,
): ComparisonTables | undefined {
  if (!wordings) return undefined;
  const played = Object.entries(wordings.variants)
    .map(([name, variant]) => [wordingName(name), ...figuresOf(variant)]);
  const compared = wordings.comparisons.map((one) => [
    `${one.variant} minus ${wordingName(one.baseline)}`,
    findingOf(one),
    points(one.effect),
    pointsRange(one.interval),
    signed(one.tokens?.difference, 0),
  ]);
  return {
    title: `Wordings of ${component} on ${model}`,
    tables: [
      { header: ["Wording", ...FIGURES], rows: played },
      { header: ["Comparison", "Finding", "Points", "Interval", "Tokens"], rows: compared },
    ],
    notes: wordings.notes,
  };
}

export function modelTables(report: ModelsReport): ComparisonTables {
  const { component, models, differences, notes } = report;
  const gap = ({ difference, interval }: Gap): string =>
    `${points(difference)} (${pointsRange(interval)})`;
  const isPlain = differences.every(({ variant }) => variant === CURRENT);
  const played = models.flatMap(({ name, variants, effect, interval, verdict }) =>
    Object.entries(variants).map(([variant, figures]) => {
      const isJudged = variant === (differences.at(0)?.variant ?? CURRENT);
      const judged = effect === null
        ? NO_VALUE
        : `${verdict}, ${gap({ difference: effect, interval })}`;
      return [name, variant, ...figuresOf(figures), isJudged ? judged : ""];
    })
  );
  const compared = differences.map(({ model, baseline, variant, scenarios, pass, effect }) => [
    `${model} minus ${baseline}${isPlain ? "" : ` (${variant})`}`,
    String(scenarios),
    gap(pass),
    gap(effect),
  ]);
  return {
    title: `${component} on ${models.length} models`,
    tables: [
      { header: ["Model", "Variant", ...FIGURES, "Verdict"], rows: played },
      { header: ["In points", "Scenarios", "Pass rate with it", "What it adds"], rows: compared },
    ].filter(({ rows }) => rows.length > 0),
    notes,
  };
}
