import assert from "node:assert/strict";
import { headline } from "./findings.ts";

Deno.test("a quick audit says first whether the set-up as a whole helps or harms the tasks", () => {
  const said = (interval) =>
    headline({ quick: true, components: [], comparisons: [{ pass: { interval } }] });
  assert.match(said([-0.91, -0.19]), /Fewer tasks passed with them than without/);
  assert.match(said([0.05, 0.4]), /More tasks passed/);
  assert.doesNotMatch(said([-0.3, 0.3]), /tasks passed/);
});
