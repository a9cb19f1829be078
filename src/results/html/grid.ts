import { groupBy } from "../../platform/data.ts";
import { type Content, type Html, html, htmlTable } from "../../ui/html.ts";
import { type Cell, variantsOf } from "../measurement.ts";
import { share } from "../numbers.ts";
import type { Trial } from "../trials.ts";
import { stateOf } from "./trial.ts";

/** Scenario × variant: the outcome rate, and a mark for each trial that links to its anchor. */
export function scenarioGrid(cells: readonly Cell[], anchors: ReadonlyMap<Trial, string>): Html {
  const variants = variantsOf(cells);
  const trials = groupBy(anchors.keys(), ({ row }) => `${row.scenario}\0${row.variant}`);
  const mark = (trial: Trial): Html => {
    const { sign, word, tone } = stateOf(trial.row);
    const name = `Trial ${trial.row.trial}: ${word}`;
    return html`
      <a class="mark ${tone}" href="#${anchors.get(trial)}" title="${name}"
        aria-label="${name}">${sign}</a>
    `;
  };
  const content = (cell: Cell | undefined): Content =>
    cell
      ? [
        html`<span class="rate">${share(cell.outcome, cell.trials)}</span>`,
        trials.get(`${cell.scenario}\0${cell.variant}`)?.map(mark),
      ]
      : "not run";
  return htmlTable(
    ["Scenario", ...variants],
    [...groupBy(cells, ({ scenario }) => scenario)].map(([scenario, own]) => [
      scenario,
      ...variants.map((name) => content(own.find(({ variant }) => variant === name))),
    ]),
  );
}
