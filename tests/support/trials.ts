// Made-up trials, for tests of what is computed from them.
import type { Measurement } from "../../src/results/measurement.ts";
import type { TrialRow } from "../../src/results/row.ts";
import { Tally } from "../../src/results/tally.ts";

export function row(fields: Partial<TrialRow> & { pass?: boolean } = {}): TrialRow {
  const { pass = true, ...rest } = fields;
  return {
    component: "rule.sample",
    harness: "sample",
    model: "sample-1",
    scripted: false,
    run: "run-1",
    scenario: "S1",
    variant: "with",
    trial: 1,
    checks: [{ check: "command", label: "test", kind: "outcome", pass, detail: "" }],
    usage: { cost_usd: 0.1, output_tokens: 100, seconds: 2 },
    error: "",
    ...rest,
  };
}

/** Rows from the number of passes in each scenario, by variant. */
export function rowsOf(
  passes: Record<string, number[]>,
  trials: number,
  fields: Partial<TrialRow> = {},
): TrialRow[] {
  return Object.entries(passes).flatMap(([variant, counts]) =>
    counts.flatMap((count, index) =>
      Array.from(
        { length: trials },
        (_, done) =>
          row({
            ...fields,
            variant,
            scenario: `S${index + 1}`,
            trial: done + 1,
            pass: done < count,
          }),
      )
    )
  );
}

export function measure(rows: readonly TrialRow[]): Measurement {
  const tally = new Tally();
  for (const one of rows) tally.add(one);
  return tally.measurements()[0];
}

export function jsonLines(rows: readonly object[]): string {
  return rows.map((one) => `${JSON.stringify(one)}\n`).join("");
}

export function repeated(value: number, count: number): number[] {
  return Array(count).fill(value);
}
