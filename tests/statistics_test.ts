import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fixed, points } from "../src/results/numbers.ts";
import { buildReport, evalFailed } from "../src/results/report.ts";
import { differenceTexts, variantTable } from "../src/results/report_text.ts";
import type { TrialRow } from "../src/results/row.ts";
import { isDecided } from "../src/results/stopping.ts";
import { tCritical } from "../src/results/student.ts";
import { Tally } from "../src/results/tally.ts";
import { type Design, everySet, grid, type Shares, simulate } from "./support/simulation.ts";
import { measure, repeated, row, rowsOf } from "./support/trials.ts";

const reportOf = (rows: TrialRow[], minGain = 0.1) => buildReport(measure(rows), minGain);
const report = (own: number[], base: number[], trials: number) =>
  reportOf(rowsOf({ with: own, without: base }, trials));
const places = (values: (number | null)[], decimals: number) =>
  values.map((value) => value!.toFixed(decimals));
const harnessError = { error: "rate limit", error_kind: "harness" } as const;

Deno.test("the worked example gives the plain paired t interval", () => {
  const { effect, se, interval, verdict, variants } = report([3, 2, 3, 1, 3], [1, 2, 2, 0, 3], 3);
  assert.deepEqual(places([effect, se], 4), ["0.2667", "0.1247"]);
  assert.deepEqual(places(interval, 3), ["-0.080", "0.613"]);
  assert.deepEqual(places(variants.with.pass_k, 3), ["0.800", "0.667", "0.600"]);
  assert.equal(verdict, "inconclusive");
});

Deno.test("critical values of t match the printed tables", () => {
  assert.deepEqual(
    places([1, 2, 3, 4, 19, 120].map((freedom) => tCritical(freedom, 0.05)), 3),
    ["12.706", "4.303", "3.182", "2.776", "2.093", "1.980"],
  );
  assert.equal(tCritical(10, 0.01).toFixed(3), "3.169");
});

Deno.test("equal differences and single scenarios give no false certainty", () => {
  const cases: [own: number, base: number, scenarios: number, trials: number, verdict: string][] = [
    [3, 0, 5, 3, "helps"],
    [0, 3, 5, 3, "harms"],
    [1, 0, 3, 1, "helps"],
    [1, 0, 2, 1, "inconclusive"],
    [10, 0, 1, 10, "inconclusive"],
    [3, 3, 5, 3, "inconclusive"],
    [10, 10, 10, 10, "inconclusive"],
    [2, 1, 5, 3, "inconclusive"],
    [2, 2, 20, 3, "inconclusive"],
    [8, 8, 40, 10, "no-gain"],
  ];
  for (const [own, base, scenarios, trials, verdict] of cases) {
    const found = report(repeated(own, scenarios), repeated(base, scenarios), trials);
    assert.equal(found.verdict, verdict, `${own} against ${base}, ${scenarios} × ${trials}`);
    assert.ok(found.interval[1] - found.interval[0] > 0.05);
  }
  assert.equal(report([3], [0], 3).se, null);
  assert.match(report([3, 3, 3], [3, 3, 3], 3).notes.join(), /too easy to tell/);
  assert.match(report([0, 0, 0], [0, 0, 0], 3).notes.join(), /too hard to tell/);
});

Deno.test("the smallest gain worth having moves the line of no-gain", () => {
  const rows = rowsOf({ with: repeated(2, 20), without: repeated(2, 20) }, 3);
  assert.equal(reportOf(rows, 0.3).verdict, "no-gain");
});

Deno.test("a harness error leaves the rates, and a timeout fails", () => {
  const rows = rowsOf({ with: repeated(4, 5), without: repeated(0, 5) }, 4);
  const extra = (count: number, fields: Partial<TrialRow>) =>
    reportOf([...rows, ...repeated(0, count).map((_, n) => row({ trial: 10 + n, ...fields }))]);
  const fifth = extra(5, harnessError);
  assert.deepEqual([fifth.verdict, fifth.errors, fifth.variants.with.outcome_rate], [
    "helps",
    5,
    1,
  ]);
  assert.equal(extra(6, harnessError).verdict, "inconclusive");
  const late = extra(5, { error: "timeout", error_kind: "timeout" });
  assert.deepEqual([late.errors, late.variants.with.outcome_rate], [0, 0.8]);
  const nothing = reportOf(rows.map((one) => ({ ...one, ...harnessError })));
  assert.deepEqual([nothing.effect, nothing.variants.with.outcome_rate], [null, null]);
  assert.deepEqual([nothing.verdict, nothing.interval], ["inconclusive", [-1, 1]]);
});

Deno.test("contract checks fail an eval and never move the verdict", () => {
  const failed = {
    check: "matches",
    label: "",
    kind: "contract",
    pass: false,
    detail: "",
  } as const;
  const rows = rowsOf({ with: [3, 3, 3], without: [0, 0, 0] }, 3);
  assert.equal(evalFailed(measure(rows)), false);
  for (const one of rows) one.checks.push(failed);
  assert.equal(evalFailed(measure(rows)), true);
  assert.deepEqual([reportOf(rows).verdict, reportOf(rows).variants.with.contract_rate], [
    "helps",
    0,
  ]);
});

Deno.test("cost with no gain is named, and cost with a gain is not", () => {
  const costly = (base: number[]) =>
    reportOf([
      ...rowsOf({ with: [3, 3, 3, 3] }, 3, { usage: { cost_usd: 0.12, output_tokens: 100 } }),
      ...rowsOf({ without: base }, 3),
    ]).comparisons[0];
  const { adds_cost, cost_usd, tokens, seconds } = costly([3, 3, 2, 3]);
  assert.deepEqual([adds_cost, cost_usd?.difference, tokens?.difference], [true, 0.02, 0]);
  assert.equal(seconds, null);
  assert.equal(costly([0, 0, 0, 0]).adds_cost, false);
});

Deno.test("the scenarios that are said to decide do decide", () => {
  const [own, base] = [[3, 2, 3, 1, 3], [1, 2, 2, 0, 3]];
  const { count, runs, cost_usd } = report(own, base, 3).comparisons[0].to_decide!.more_scenarios!;
  assert.ok(count >= 1 && count <= 5);
  assert.deepEqual([runs, cost_usd!.toFixed(2)], [count * 6, (count * 0.6).toFixed(2)]);
  assert.equal(report([...own, ...own], [...base, ...base], 3).verdict, "helps");
});

Deno.test("a trial counts once, and a finished one replaces its error", () => {
  const tally = new Tally();
  const rows = [
    row(harnessError),
    row(harnessError),
    row(),
    row({ pass: false }),
    row(harnessError),
  ];
  assert.deepEqual(rows.map((one) => tally.add(one)), [true, false, true, false, false]);
  tally.add(row({ run: "run-2" }));
  tally.add(row({ component_hash: "other" }));
  const [first, second] = tally.measurements();
  assert.deepEqual([first.cells[0].trials, first.cells[0].outcome, first.cells[0].errors], [
    2,
    2,
    0,
  ]);
  assert.equal(second.component_hash, "other");
});

Deno.test("a run stops early only on strong evidence", () => {
  const decided = (passes: Record<string, number[]>) =>
    isDecided(measure(rowsOf(passes, 1)), { rounds: 5, minGain: 0.1 });
  assert.equal(decided({ with: repeated(1, 6), without: repeated(0, 6) }), true);
  assert.equal(decided({ with: repeated(1, 3), without: repeated(0, 3) }), false);
  assert.equal(decided({ with: repeated(1, 6) }), false);
  assert.equal(decided({ a: repeated(1, 6), b: repeated(0, 6), none: repeated(0, 6) }), false);
});

Deno.test("the interval holds the effect, mirrors, and ignores the order of rows", async () => {
  const pairs = fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { minLength: 1, maxLength: 12 });
  await fc.assert(
    fc.property(pairs, (counts) => {
      const [own, base] = [counts.map(([a]) => a), counts.map(([, b]) => b)];
      const { effect, interval: [low, high] } = report(own, base, 4);
      assert.ok(-1 <= low && low <= effect! && effect! <= high && high <= 1 && low < high);
      assert.deepEqual(report(base, own, 4).interval, [0 - high, 0 - low]);
      const rows = rowsOf({ with: own, without: base }, 4);
      assert.deepEqual(reportOf(rows.toReversed()), reportOf(rows));
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("figures round exact ties to even and never show a negative zero", () => {
  assert.deepEqual(
    [
      fixed(0.125, 2),
      fixed(0.375, 2),
      fixed(2.5, 0),
      fixed(3.5, 0),
      fixed(0.135, 2),
      fixed(-1e-9, 2),
    ],
    ["0.12", "0.38", "2", "4", "0.14", "0.00"],
  );
  assert.deepEqual([0, 0.004, -0.25].map(points), ["+0", "+0.4", "-25"]);
});

function assertEach(designs: Design[], evals: number, holds: (shares: Shares) => boolean): void {
  for (const design of designs) {
    const shares = simulate(design, evals);
    assert.ok(holds(shares), JSON.stringify({ design, shares }));
  }
}

/** The corners and the middle of the grid. scripts/simulate.ts plays all of it. */
function corners(rest: Parameters<typeof grid>[0]): Design[] {
  return grid(rest).filter(({ scenarios, trials }) =>
    ["3 1", "3 10", "5 3", "10 2", "15 10", "20 5", "50 1"].includes(`${scenarios} ${trials}`)
  );
}

for (const stopEarly of [false, true]) {
  Deno.test(`simulated error rates hold ${stopEarly ? "with" : "without"} early stopping`, () => {
    const isKept = (shares: Shares) => shares["no-gain"] + shares.harms <= 0.05;
    assertEach(corners({ worth: 0, stopEarly }), 1000, (s) => s.helps <= 0.05 && s.harms <= 0.05);
    assertEach(corners({ worth: 0.2, stopEarly }), 400, isKept);
    assertEach(corners({ worth: 0.2, concentrated: true, stopEarly }), 1000, isKept);
    assertEach(
      everySet({ scenarios: 20, trials: 5, worth: 0.3, stopEarly }),
      400,
      ({ helps }) => helps >= 0.9,
    );
  });
}

Deno.test("early stopping saves two fifths of the trials on clear cases", () => {
  for (
    const [scenarios, trials, worth] of [[20, 5, 0.3], [10, 10, 0.5], [10, 10, -0.5], [5, 3, 1]]
  ) {
    const designs = everySet({ scenarios, trials, worth, stopEarly: true });
    assertEach(designs, 400, ({ saved }) => saved >= 0.4);
  }
});

Deno.test("a difference has no percentage where its baseline is all but zero", () => {
  const texts = (base: TrialRow["usage"]) =>
    differenceTexts(
      reportOf([row(), row({ variant: "without", usage: base })]).comparisons[0],
    );
  assert.deepEqual(texts({ cost_usd: 0.0001, output_tokens: 1, seconds: 0.04 }), [
    "+0.0999 USD a trial",
    "+99 tokens a trial",
    "+2.0 seconds a trial",
  ]);
  for (const text of texts({ cost_usd: 0.05, output_tokens: 50, seconds: 1 })) {
    assert.match(text, /\(\+100%\)$/);
  }
});

Deno.test("the contract rate is shown only where a contract was checked", () => {
  const shown = (one: TrialRow) => variantTable(reportOf([one])).rows[0][2];
  assert.equal(shown(row()), "—");
  assert.equal(shown(row({ checks: [{ ...row().checks[0], kind: "contract" }] })), "100% (1/1)");
});
