import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fixed, points } from "../src/results/numbers.ts";
import { powerOf } from "../src/results/power.ts";
import { buildReport, evalFailed } from "../src/results/report.ts";
import { differenceTexts, variantTable } from "../src/results/report_text.ts";
import type { TrialRow } from "../src/results/row.ts";
import { isDecided } from "../src/results/stopping.ts";
import { tCritical } from "../src/results/student.ts";
import { Tally } from "../src/results/tally.ts";
import { measure, repeated, row, rowsOf } from "./support/trials.ts";

const reportOf = (rows: TrialRow[], minGain = 0.1) => buildReport(measure(rows), minGain);
const report = (own: number[], base: number[], trials: number) =>
  reportOf(rowsOf({ with: own, without: base }, trials));
const places = (values: (number | null)[], decimals: number) =>
  values.map((value) => value!.toFixed(decimals));
/** Scenarios that fail all of three trials and pass them all, in turn. */
const halves = (count: number) => repeated(0, count).map((_, n) => n % 2 * 3);
const harnessError = { error: "rate limit", error_kind: "harness" } as const;

Deno.test("the worked example is inconclusive, on an interval that holds the plain t interval", () => {
  const { effect, se, interval, verdict, variants } = report([3, 2, 3, 1, 3], [1, 2, 2, 0, 3], 3);
  assert.deepEqual(places([effect, se], 4), ["0.2667", "0.1247"]);
  assert.deepEqual(places(interval, 3), ["-0.232", "0.657"]);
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
    [0, 1, 2, 1, "inconclusive"],
    [10, 0, 1, 10, "inconclusive"],
    [3, 3, 5, 3, "inconclusive"],
    [10, 10, 10, 10, "inconclusive"],
    [2, 1, 5, 3, "inconclusive"],
    [2, 2, 20, 3, "inconclusive"],
    [8, 8, 60, 10, "no-gain"],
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
  const rows = rowsOf({ with: repeated(2, 30), without: repeated(2, 30) }, 3);
  assert.equal(reportOf(rows, 0.1).verdict, "inconclusive");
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

Deno.test("cost is held against a component only once it is shown to bring no gain", () => {
  const costly = (base: number[]) =>
    reportOf([
      ...rowsOf({ with: halves(base.length) }, 3, {
        usage: { cost_usd: 0.12, output_tokens: 100 },
      }),
      ...rowsOf({ without: base }, 3),
    ]).comparisons[0];
  const { adds_cost, cost_usd, tokens, seconds } = costly(halves(40));
  assert.deepEqual([adds_cost, cost_usd?.difference, tokens?.difference], [true, 0.02, 0]);
  assert.equal(seconds, null);
  for (
    const [base, verdict] of [[halves(4), "inconclusive"], [repeated(0, 40), "helps"]] as const
  ) {
    assert.deepEqual([costly(base).verdict, costly(base).adds_cost], [verdict, false]);
  }
});

Deno.test("the scenarios that are said to decide do decide", () => {
  const [own, base] = [[3, 2, 3, 1, 3], [1, 2, 2, 0, 3]];
  const { count, runs, cost_usd } = report(own, base, 3).comparisons[0].to_decide!.more_scenarios!;
  assert.ok(count > 5 && count <= 20, String(count));
  assert.deepEqual([runs, cost_usd!.toFixed(2)], [count * 6, (count * 0.6).toFixed(2)]);
  const grown = (passes: number[]) => repeated(0, 5 + count).map((_, n) => passes[n % 5]);
  assert.equal(report(grown(own), grown(base), 3).verdict, "helps");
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
  const decided = (passes: Record<string, number[]>) => isDecided(measure(rowsOf(passes, 1)), 0.1);
  assert.equal(decided({ with: repeated(1, 6), without: repeated(0, 6) }), true);
  assert.equal(decided({ with: [1, 1, 1, 0], without: repeated(0, 4) }), false);
  assert.equal(decided({ with: repeated(1, 6) }), false);
  assert.equal(decided({ a: repeated(1, 6), b: repeated(0, 6), none: repeated(0, 6) }), false);
});

Deno.test("a run does not stop early on too many errors, even if they could not turn it", () => {
  const clear = rowsOf({ with: repeated(4, 20), without: repeated(0, 20) }, 4);
  const errors = (count: number) =>
    repeated(0, count).map((_, n) =>
      row({ ...harnessError, scenario: `S${n % 20 + 1}`, trial: 10 + n })
    );
  assert.ok(reportOf([...clear, ...errors(21)]).interval[0] > 0.5);
  assert.equal(isDecided(measure([...clear, ...errors(20)]), 0.1), true);
  assert.equal(isDecided(measure([...clear, ...errors(21)]), 0.1), false);
  assert.equal(reportOf([...clear, ...errors(21)]).comparisons[0].unsettled, "errors");
});

Deno.test("a tie is no-gain only on enough scenarios to have met a rare gain", () => {
  // One task in ten is rescued: 16 scenarios miss them all 19% of the time, and 30 do 4%.
  const tie = (count: number) => report(halves(count), halves(count), 3).verdict;
  assert.deepEqual([16, 29, 30].map(tie), ["inconclusive", "inconclusive", "no-gain"]);
  assert.equal(powerOf(5, 3, 0.1).no_gain_scenarios, 30);
  assert.equal(powerOf(5, 3, 0.2).no_gain_scenarios, 13);
  assert.equal(powerOf(5, 3, 0).no_gain_scenarios, null);
  assert.deepEqual([powerOf(1, 10, 0.1), powerOf(2, 1, 0.1)].map((one) => one.visible_gain), [
    null,
    null,
  ]);
});

Deno.test("a variant with one trial a scenario is not taken as certain", () => {
  const without = repeated(8, 20).map((passes, n) => passes + n % 3);
  const rows = [...rowsOf({ with: repeated(1, 20) }, 1), ...rowsOf({ without }, 10)];
  assert.equal(reportOf(rows).verdict, "inconclusive");
});

Deno.test("a verdict that rests on what errors hide is withheld", () => {
  const hiding = (variant: string, other: string) => {
    const rows = rowsOf({ [variant]: repeated(9, 40), [other]: repeated(9, 40) }, 18);
    return reportOf(
      rows.map((one) =>
        one.variant === variant && one.trial > 15 ? { ...one, ...harnessError } : one
      ),
    );
  };
  const { effect, verdict, comparisons: [first], notes } = hiding("with", "without");
  assert.deepEqual([effect, verdict, first.unsettled, first.to_decide], [
    0.1,
    "inconclusive",
    "unknown-outcomes",
    null,
  ]);
  assert.match(notes.join("\n"), /settles nothing: the verdict depends on .* errors/);
  assert.equal(hiding("without", "with").verdict, "inconclusive");
});

Deno.test("scenarios that are all errors in one variant still widen the interval", () => {
  const rows = rowsOf({ with: halves(44), without: halves(44) }, 3);
  const lost = ({ variant, scenario }: TrialRow) =>
    variant === "with" && /^S[1357]$/.test(scenario);
  assert.equal(reportOf(rows.filter((one) => !lost(one))).verdict, "no-gain");
  const found = reportOf(rows.map((one) => lost(one) ? { ...one, ...harnessError } : one));
  assert.equal(found.comparisons[0].unsettled, "unknown-outcomes");
});

Deno.test("a verdict that rests on trials that were cut off settles nothing", () => {
  for (const error_kind of ["timeout", "budget"] as const) {
    const judged = (own: number[], base: number[], isCut: (one: TrialRow) => boolean) => {
      const rows = rowsOf({ with: own, without: base }, 3).map((one) =>
        !one.checks[0].pass && isCut(one) ? { ...one, error: "cut off", error_kind } : one
      );
      const [{ verdict, unsettled }] = reportOf(rows).comparisons;
      assert.equal(isDecided(measure(rows), 0.1), unsettled === null);
      return [verdict, unsettled];
    };
    const [all, few] = [() => true, (one: TrialRow) => one.scenario === "S1"];
    assert.deepEqual(judged(repeated(1, 10), repeated(3, 10), all), ["harms", "timeouts"]);
    assert.deepEqual(judged(repeated(3, 10), repeated(1, 10), all), ["helps", "timeouts"]);
    assert.deepEqual(judged([1, ...repeated(0, 39)], repeated(0, 40), all)[1], "timeouts");
    assert.deepEqual(judged(halves(40), halves(40), all), ["no-gain", "timeouts"]);
    assert.deepEqual(judged(halves(40), halves(40), few), ["no-gain", null]);
    assert.deepEqual(judged(repeated(3, 10), repeated(0, 10), few), ["helps", null]);
  }
});

Deno.test("scenarios that nearly always pass, or nearly never, settle nothing", () => {
  const reason = (first: number, rest: number) => {
    const { verdict, unsettled } =
      report([first, ...repeated(rest, 59)], repeated(rest, 60), 3).comparisons[0];
    return [verdict, unsettled];
  };
  assert.deepEqual(reason(2, 3), ["no-gain", "too-easy"]);
  assert.deepEqual(reason(1, 0), ["no-gain", "too-hard"]);
});

Deno.test("among several comparisons, a note names its own", () => {
  const { notes } = reportOf(rowsOf({ long: [1, 1], short: [1, 0], none: [1, 1] }, 1));
  assert.match(notes[0], /^long minus none: .*too easy to tell/);
  assert.match(notes[1], /^short minus none: If the effect stays as measured/);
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
