// Seeded simulations of the comparisons among wordings and among models.
import assert from "node:assert/strict";
import { seededRandom } from "../platform/random.ts";
import type { Cell, Measurement } from "./measurement.ts";
import { compareModels } from "./models.ts";
import { compareWordings } from "./wordings.ts";

const EVALS = 400;
const FACTS = {
  component: "rule",
  harness: "harness",
  model: "model",
  scripted: false,
  uncalibrated: false,
  retries: 0,
  no_contract: true,
};

/** Three trials of each scenario in each variant, whose pass rate is the scenario's plus its gain. */
function played(rates: number[], gains: Record<string, number>, random: () => number): Measurement {
  const cells = rates.flatMap((rate, index) =>
    Object.entries(gains).map(([variant, gain]): Cell => {
      const outcome = [1, 2, 3].filter(() => random() < rate + gain).length;
      const counts = { trials: 3, errors: 0, outcome, contract: 3 };
      return { scenario: `S${index}`, variant, ...counts, flawless: false, usage: {} };
    })
  );
  return { ...FACTS, cells };
}

function shareOfEvals(holds: (rates: number[], random: () => number) => boolean): number {
  const random = seededRandom(6);
  const rates = () => Array.from({ length: 20 }, () => 0.1 + 0.4 * random());
  return Array.from({ length: EVALS }).filter(() => holds(rates(), random)).length / EVALS;
}

Deno.test("among equal wordings any difference is rarely claimed, and a far better one is found", () => {
  const wording_hashes = { a: "", b: "", c: "", d: "" };
  const findings = (gain: number, rates: number[], random: () => number) => {
    const gains = { with: 0, without: 0, a: 0, b: gain, c: 0, d: 0 };
    return compareWordings({ ...played(rates, gains, random), wording_hashes }, 0.1)!;
  };
  const claimed = shareOfEvals((rates, random) =>
    findings(0, rates, random).comparisons.some(({ interval: [low, high] }) => low > 0 || high < 0)
  );
  assert.ok(claimed <= 0.05, String(claimed));
  const found = shareOfEvals((rates, random) => findings(0.5, rates, random).best === "b");
  assert.ok(found >= 0.9, String(found));
});

Deno.test("a model that is better at everything is rarely said to gain more from the component", () => {
  const differ = (gain: number) =>
    shareOfEvals((rates, random) => {
      const weak = played(rates, { with: gain, without: 0 }, random);
      const strong = { ...played(rates, { with: 0.5, without: 0.5 }, random), model: "strong" };
      const [low, high] = compareModels([weak, strong], 0.1)[0].differences[0].effect.interval;
      return low > 0 || high < 0;
    });
  assert.ok(differ(0) <= 0.05, String(differ(0)));
  assert.ok(differ(0.5) >= 0.5, String(differ(0.5)));
});
