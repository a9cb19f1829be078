// The tables and sentences that the terminal and the page share, and the CSV.
import { plural } from "../platform/text.ts";
import { dollars } from "../results/numbers.ts";
import { csvText } from "../ui/csv.ts";
import { type Item, type Metric, METRICS } from "./item.ts";
import type { MetricsReport } from "./report.ts";
import type { Comparison, Group, ProfileGroup, Summary } from "./summary.ts";

export const UNKNOWN = "unknown";

/** A header, rows, and the columns that hold numbers. */
export type Table = [header: string[], rows: string[][], right: number[]];

export const TITLES: Record<Metric, string> = {
  lead_time_hours: "Lead time",
  human_minutes: "Human time",
  loops: "Loops",
  rework: "Rework",
  escaped_defects: "Defects",
  cost_usd: "Cost",
  tokens: "Tokens",
  pr_size: "PR size",
};

/** Their medians are 0 on both sides of most comparisons, so their means are shown too. */
const MOSTLY_ZERO: readonly Metric[] = ["rework", "escaped_defects"];

/** A rounded value with its unit. */
export function valueText(metric: Metric, value: number | null): string {
  if (value === null) return UNKNOWN;
  if (metric === "cost_usd") return dollars(value);
  const rounded = value >= 100 ? Math.round(value) : Number(value.toFixed(value < 1 ? 2 : 1));
  const figure = String(rounded).replace(/\B(?=(?:\d{3})+$)/g, ",");
  return figure + (metric === "lead_time_hours" ? " h" : metric === "human_minutes" ? " min" : "");
}

export function groupName({ profile, mode }: ProfileGroup): string {
  return `${profile ?? "unknown profile"}, ${mode ?? "unknown mode"}`;
}

export function comparisonName(
  { by, profile, base, other }: Comparison,
  split: string | null,
): string {
  if (by === "mode") return `${profile}: ${base.name} and ${other.name}`;
  return `${profile ?? "All items"}: before and after ${split}`;
}

export function itemsTable(items: readonly Item[]): Table {
  const rows = items.map((item) => [
    item.id,
    item.merged_at.slice(0, 10),
    item.profile ?? UNKNOWN,
    item.mode ?? UNKNOWN,
    ...METRICS.map((metric) =>
      valueText(metric, item[metric]) + (item.partial.includes(metric) ? "+" : "")
    ),
    driversText(item),
  ]);
  return [
    ["Item", "Merged", "Profile", "Mode", ...METRICS.map((metric) => TITLES[metric]), "Drivers"],
    rows,
    METRICS.map((_, index) => index + 4),
  ];
}

export function groupTable({ items, metrics }: Group): Table {
  const rows = METRICS.map((metric) => {
    const { n, median, mean, q1, q3, min, max } = metrics[metric];
    const rest = [rangeText(metric, q1, q3), rangeText(metric, min, max), valueText(metric, mean)];
    return [
      TITLES[metric],
      `${n} of ${items}`,
      valueText(metric, median),
      ...rest.map((cell) => n ? cell : ""),
    ];
  });
  return [["Metric", "Known", "Median", "Middle half", "Range", "Mean"], rows, [1, 2, 3, 4, 5]];
}

export function comparisonTable({ base, other, difference }: Comparison): Table {
  const rows = METRICS.flatMap((metric) => {
    const sides = [base.metrics[metric], other.metrics[metric]];
    const cells = sides.flatMap((side) => sideCells(metric, side));
    const row = [TITLES[metric], ...cells, changeText(metric, difference[metric])];
    const [from, to] = sides.map(({ mean }) => mean);
    if (!MOSTLY_ZERO.includes(metric) || from === null || to === null) return [row];
    const means = sides.flatMap(({ mean, n }) => [valueText(metric, mean), "", String(n)]);
    return [row, [`${TITLES[metric]}, mean`, ...means, changeText(metric, to - from)]];
  });
  const header = [base, other].flatMap(({ name }) => [`Median ${name}`, "Middle half", "n"]);
  return [["Metric", ...header, "Change"], rows, [1, 2, 3, 4, 5, 6, 7]];
}

/** What a reader must know to weigh the figures. */
export function remarks(report: MetricsReport): string[] {
  const { items, unmerged } = report;
  const names = unmerged.slice(0, 5).join(", ") + (unmerged.length > 5 ? ", …" : "");
  return [
    report.shallow &&
    "This clone is shallow, so earlier items are missing. Run `git fetch --unshallow`.",
    items.some(({ partial }) => partial.length > 0) &&
    "A value with + is a lower bound, and is in no median: its 30 days for rework are not over, or a run gave no such figure.",
    items.some((item) => METRICS.some((metric) => item[metric] === null) || !item.mode) &&
    "What was not recorded is unknown, and is in no median. See `stone metrics record --help`.",
    report.comparisons.length > 0 &&
    "A change in a median is not proof of its cause: the groups hold different work.",
    report.loose_commits > 0 &&
    `Left out: ${
      plural(report.loose_commits, "commit")
    } with no ticket or pull request. --every-commit counts them.`,
    unmerged.length > 0 && `Recorded, and not merged into ${report.ref}: ${names}.`,
  ].filter((remark) => typeof remark === "string");
}

/** One row an item, with the names of the JSON document. */
export function itemsCsv(items: readonly Item[]): string {
  const columns = [
    "id",
    "title",
    "commit",
    "merged_at",
    "merge_style",
    "profile",
    "mode",
    ...METRICS,
  ] as const;
  return csvText([
    [...columns, "drivers", "partial"],
    ...items.map((item) => [
      ...columns.map((column) => item[column] ?? UNKNOWN),
      Object.entries(item.drivers).map((pair) => pair.join("=")).join(" ") || UNKNOWN,
      item.partial.join(" "),
    ]),
  ]);
}

function driversText({ drivers }: Item): string {
  const stages = (driver: string): string[] =>
    Object.keys(drivers).filter((stage) => drivers[stage] === driver);
  return ["human", "mixed", "agent"].filter((driver) => stages(driver).length > 0)
    .map((driver) => `${driver}: ${stages(driver).join(" ")}`).join("; ") || UNKNOWN;
}

function sideCells(metric: Metric, { n, median, q1, q3 }: Summary): string[] {
  return [valueText(metric, median), n > 0 ? rangeText(metric, q1, q3) : "", String(n)];
}

function rangeText(metric: Metric, low: number | null, high: number | null): string {
  return `${valueText(metric, low).replace(/ \w+$/, "")} to ${valueText(metric, high)}`;
}

function changeText(metric: Metric, change: number | null): string {
  if (!change) return valueText(metric, change);
  return (change < 0 ? "-" : "+") + valueText(metric, Math.abs(change));
}
