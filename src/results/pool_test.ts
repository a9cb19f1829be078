import assert from "node:assert/strict";
import * as fc from "fast-check";
import { measure, rowsOf } from "../../tests/support/trials.ts";
import { withoutRepeats } from "./overlap.ts";
import { pool } from "./pool.ts";
import { buildReport } from "./report.ts";
import type { StoredResult } from "./result_reader.ts";
import type { TrialRow } from "./row.ts";

const rows = (run: string, trials: number): TrialRow[] =>
  rowsOf({ with: [2, 1], without: [1, 0] }, trials, { run });

/** The trials of each variant. */
function counted(...results: StoredResult[]): number[] {
  const { variants } = buildReport(pool(withoutRepeats(results)), 0.1);
  return [variants.with.trials, variants.without.trials];
}

/** A result of release 2.0.0, with `trials` in each of two scenarios. Times are `MMDD-HH`. */
function table(trials: number, start: string, end: string): StoredResult {
  const date = `2026-${end.slice(0, 2)}-${end.slice(2, 4)}T${end.slice(5)}:30:00`;
  return {
    path: `${end}.md`,
    folder: `.cornerstone/eval-runs/2026${start}0000-rule-sample`,
    measurement: { ...measure(rows("a", trials)), trials: undefined, scenarios_hash: "s", date },
  };
}

Deno.test("however the trials are spread over results, each counts once", async () => {
  const all = [...rows("a", 3), ...rows("b", 2)];
  const copy = fc.constantFrom<Partial<TrialRow>>(
    {},
    { reused: true },
    { error: "Down", error_kind: "harness" },
  );
  const part = fc.tuple(fc.shuffledSubarray(all, { minLength: 1 }), copy)
    .map(([some, fields]) => some.map((one) => ({ ...one, ...fields })));
  const counts = ({ cells }: ReturnType<typeof measure>) =>
    cells.map((cell) => ({ ...cell, usage: cell.usage.output_tokens }));
  await fc.assert(
    fc.property(fc.array(part, { maxLength: 4 }), fc.nat(all.length - 2), (parts, at) => {
      const results = [...parts, all.slice(0, at + 1), all.slice(at + 1)]
        .map((own, index) => ({ path: `${index}.md`, measurement: measure(own) }));
      assert.deepEqual(counts(pool(withoutRepeats(results))), counts(measure(all)));
    }),
    { seed: 11, numRuns: 60 },
  );
});

Deno.test("tables of 2.0.0 are pooled without what they may share", () => {
  const first = table(3, "0101-09", "0101-09");
  assert.deepEqual(counted(first, table(2, "0201-09", "0201-09")), [10, 10]);
  // Within a week, the second may have taken the baseline of the first.
  assert.deepEqual(counted(first, table(2, "0105-09", "0105-09")), [10, 6]);
  // Extended, and then merged with two later runs.
  assert.deepEqual(counted(first, table(5, "0101-09", "0301-09")), [10, 10]);
  const later = [table(2, "0201-09", "0201-09"), table(1, "0301-09", "0301-09")];
  assert.deepEqual(counted(first, ...later, table(6, "0101-09", "0301-09")), [12, 12]);
  // Saved again from its rows, with data.
  const { trials } = measure(rows("a", 3));
  assert.deepEqual(counted(first, { ...first, measurement: { ...first.measurement, trials } }), [
    6,
    6,
  ]);
});

Deno.test("tables of the Python Cornerstone are separate runs, unless one is a copy", () => {
  const python = (trials: number, path: string): StoredResult => ({
    path,
    measurement: { ...measure(rows("a", trials)), trials: undefined, date: "2026-01-01" },
  });
  assert.deepEqual(counted(python(3, "a.md"), python(2, "b.md"), python(3, "copy.md")), [10, 10]);
});
