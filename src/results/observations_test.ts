import assert from "node:assert/strict";
import { buildReport, type Report } from "./report.ts";
import { dataText, parseData } from "./result_data.ts";
import type { CheckResult, TrialRow } from "./row.ts";
import { Tally } from "./tally.ts";

function graded(
  form: string,
  pass: boolean | null,
  kind: CheckResult["kind"] = "outcome",
): CheckResult {
  const counts = { occasions: Number(pass !== null), followed: Number(pass === true) };
  return { check: "behaviour", label: "c", kind, pass, detail: "", form, ...counts };
}

/** Many trials, of which both variants pass the same half. The report is of their stored form. */
function reportWith(more: (row: TrialRow) => Partial<TrialRow>): Report {
  const tally = new Tally();
  for (let index = 0; index < 4000; index++) {
    const pass = index % 4 < 2;
    const row: TrialRow = {
      component: "a",
      harness: "h",
      model: "m",
      scripted: false,
      scenario: `s${Math.floor(index / 40)}`,
      variant: index % 2 ? "with" : "without",
      trial: index + 1,
      checks: [{ check: "command", label: "", kind: "outcome", pass, detail: "" }],
      usage: {},
      error: "",
    };
    tally.add({ ...row, ...more(row) });
  }
  return buildReport(parseData("a.json", dataText(tally.measurements()[0])), 0.1);
}

const reasonOf = ({ verdict, comparisons }: Report): string =>
  `${verdict} ${comparisons[0].unsettled}`;

Deno.test("a skill that never fired is told from one that did not help", () => {
  const firing = (fired: boolean): Report =>
    reportWith(() => ({ firing: { should: true, fired } }));
  assert.equal(reasonOf(firing(true)), "no-gain null");
  assert.equal(reasonOf(firing(false)), "no-gain never-fired");
});

Deno.test("a never that no trial broke cannot show that its rule is needless", () => {
  const held = reportWith(({ checks }) => ({ checks: [...checks, graded("never", true)] }));
  assert.equal(reasonOf(held), "no-gain no-occasion");
  const broken = reportWith(({ checks }) => ({ checks: [graded("never", checks[0].pass)] }));
  assert.equal(reasonOf(broken), "no-gain null");
});

Deno.test("no occasion is neither a pass nor a failure, of either kind", () => {
  const idle = reportWith(() => ({ checks: [graded("must", null)] }));
  assert.equal(reasonOf(idle), "inconclusive no-occasion");
  assert.deepEqual([idle.variants.with.trials, idle.errors, idle.interval], [0, 0, [-1, 1]]);
  const half = reportWith(({ checks }) => ({
    checks: [...checks, graded("must", checks[0].pass ? null : false, "contract")],
  }));
  assert.deepEqual([half.variants.with.outcome_rate, half.variants.with.contract_rate], [0.5, 0]);
});
