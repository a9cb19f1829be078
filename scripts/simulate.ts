// Prints the tables of docs/statistics.md: `scripts/deno run scripts/simulate.ts [evals a design]`.
import { markdownTable } from "../src/markdown/table.ts";
import { type Design, everySet, grid, type Shares, simulate } from "../tests/support/simulation.ts";

const EVALS = Number(Deno.args[0] ?? 4000);
const known = new Map<string, Shares>();

function sharesOf(design: Design): Shares {
  const key = JSON.stringify(design);
  if (!known.has(key)) known.set(key, simulate(design, EVALS));
  return known.get(key)!;
}

/** The highest or lowest share over some designs, in percent. */
function extreme(pick: typeof Math.max, designs: Design[], of: (shares: Shares) => number): string {
  return `${(100 * pick(...designs.map((design) => of(sharesOf(design))))).toFixed(1)}%`;
}

const helps = (shares: Shares): number => shares.helps;
const dropped = (shares: Shares): number => shares["no-gain"] + shares.harms;

function errorRow(
  title: string,
  truth: Pick<Design, "worth" | "concentrated">,
  of: (shares: Shares) => number,
): string[] {
  const worst = (stopEarly: boolean): string =>
    extreme(Math.max, grid({ ...truth, stopEarly }), of);
  return [title, "5%", worst(false), worst(true)];
}

console.log(markdownTable(["Wrong verdict", "Bound", "Worst design", "With early stopping"], [
  errorRow("No effect, called helps", { worth: 0 }, helps),
  errorRow("No effect, called harms", { worth: 0 }, (shares) => shares.harms),
  errorRow("+20 points, called no-gain or harms", { worth: 0.2 }, dropped),
  errorRow(
    "The same, all from a fifth of the scenarios",
    { worth: 0.2, concentrated: true },
    dropped,
  ),
]));

const SIZES = [[5, 3], [10, 3], [10, 10], [20, 5], [50, 5], [50, 10]];
const sized = (cell: (size: { scenarios: number; trials: number }) => string): string[] =>
  SIZES.map(([scenarios, trials]) => cell({ scenarios, trials }));
const header = sized(({ scenarios, trials }) => `${scenarios} × ${trials}`);
const lowest = (title: string, rest: Partial<Design>, of: (shares: Shares) => number): string[] => [
  title,
  ...sized((size) => extreme(Math.min, everySet({ worth: 0, ...size, ...rest }), of)),
];

console.log(
  "\n" + markdownTable(["Right verdict", ...header], [
    ...[20, 30, 50, 100].map((gain) =>
      lowest(`+${gain} points, helps`, { worth: gain / 100 }, helps)
    ),
    lowest("+30 points, helps, stopping early", { worth: 0.3, stopEarly: true }, helps),
    lowest("+30 points from few scenarios, helps", { worth: 0.3, concentrated: true }, helps),
    lowest("No effect, no-gain or harms", {}, dropped),
  ]),
);

console.log(
  "\n" + markdownTable(
    ["Trials saved", ...header],
    [30, 50, 100, -50].map((gain) =>
      lowest(
        `${gain > 0 ? "+" : ""}${gain} points`,
        { worth: gain / 100, stopEarly: true },
        (shares) => shares.saved,
      )
    ),
  ),
);
