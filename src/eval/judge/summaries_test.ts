import assert from "node:assert/strict";
import { agreementOf } from "./agreement.ts";
import { ratingSummaries, signTest } from "./summaries.ts";

const labels = (both, judgeOnly, personOnly, neither) =>
  [[both, true, true], [judgeOnly, true, false], [personOnly, false, true], [neither, false, false]]
    .flatMap(([count, judge_pass, person_pass]) => Array(count).fill({ judge_pass, person_pass }));

Deno.test("kappa is the agreement beyond chance, and a judge needs enough labels of both kinds", () => {
  const { agreement, kappa, calibrated } = agreementOf(labels(20, 5, 10, 15));
  assert.deepEqual([agreement, kappa, calibrated], [0.7, 0.4, false]);
  assert.equal(agreementOf(labels(8, 2, 2, 8)).calibrated, true);
  assert.match(agreementOf(labels(9, 0, 0, 10)).lacking, /needs 20 labels/);
  assert.match(agreementOf(labels(30, 0, 0, 0)).lacking, /5 failures/);
  // A judge that passes everything agrees often, and no better than chance.
  assert.deepEqual([
    agreementOf(labels(45, 5, 0, 0)).agreement,
    agreementOf(labels(45, 5, 0, 0)).kappa,
  ], [0.9, 0]);
});

Deno.test("a preference is tested over scenarios, not over their repeated pairs", () => {
  assert.deepEqual([signTest(6, 0), signTest(1, 9), signTest(3, 3), signTest(0, 0)], [
    2 / 64,
    22 / 1024,
    1,
    1,
  ]);
  const won = (scenario) => ({
    scenario,
    variant: "with",
    baseline: "without",
    preferred: "variant",
  });
  assert.equal(ratingSummaries(Array(30).fill(won("one")))[0].preferred, "undecided");
  assert.equal(ratingSummaries([..."abcdef"].map(won))[0].preferred, "variant");
});
