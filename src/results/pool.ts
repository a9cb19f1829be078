import { sortedUnique } from "../platform/text.ts";
import { cellsFrom, mergeCells } from "./cells.ts";
import { type Cell, type Measurement, sum, variantsOf } from "./measurement.ts";
import { largestFirst, mayShareBaseline } from "./overlap.ts";
import type { StoredResult } from "./result_reader.ts";
import { baselineOf, sandboxesOf } from "./row.ts";
import { addRecord, type TrialRecord } from "./trial_record.ts";

/**
 * The trials of `results` as one measurement, with the facts of the last. A trial that is in
 * several counts once, and so does a baseline that two older results may share. The results are
 * those that `withoutRepeats` leaves, and there is at least one.
 */
export function pool(results: readonly StoredResult[]): Measurement {
  const records = new Map<string, TrialRecord>();
  const tables: Cell[] = [];
  const ordered = largestFirst(results);
  for (const [index, result] of ordered.entries()) {
    const { cells, trials } = result.measurement;
    const baseline = baselineOf(variantsOf(cells));
    const shared = new Set(
      ordered.slice(0, index).filter((other) => mayShareBaseline(result, other))
        .flatMap(({ measurement }) => measurement.cells.map(({ scenario }) => scenario)),
    );
    const isOwn = ({ scenario, variant }: Cell | TrialRecord): boolean =>
      variant !== baseline || !shared.has(scenario);
    if (trials) trials.filter(isOwn).forEach((trial) => addRecord(records, trial));
    else tables.push(...cells.filter(isOwn));
  }
  const all = results.map(({ measurement }) => measurement);
  return {
    ...all.at(-1)!,
    cells: mergeCells([...cellsFrom(records.values()), ...tables]),
    trials: undefined,
    beside: all.every(({ beside }) => beside)
      ? sortedUnique(all.flatMap(({ beside }) => beside!))
      : undefined,
    sandbox: sandboxesOf(all),
    uncalibrated: all.some(({ uncalibrated }) => uncalibrated),
    no_contract: all.every(({ no_contract }) => no_contract),
    retries: sum(all.map(({ retries }) => retries)),
  };
}
