import assert from "node:assert/strict";
import * as fc from "fast-check";
import { html, htmlPage } from "./html.ts";
import { axisTicks, rangePlot } from "./html_plot.ts";

Deno.test("a value adds no markup, in text, attribute or title", async () => {
  const marks = (text: string) =>
    htmlPage(text, html`<p title="${text}">${[text]}</p>`).match(/[<>"']/g);
  await fc.assert(fc.property(fc.string(), (text) => assert.deepEqual(marks(text), marks(""))), {
    seed: 1,
  });
  assert.equal(
    html`<b>${[html`<i>${"&"}</i>`, 0, false, null]}</b>`.markup,
    "<b><i>&#38;</i>0</b>",
  );
});

Deno.test("an axis has a few round ticks that span zero and the values", async () => {
  assert.deepEqual(axisTicks([-0.08, 0.613]), [-0.2, 0, 0.2, 0.4, 0.6, 0.8]);
  assert.deepEqual(axisTicks([NaN]), [0, 1]);
  const values = fc.array(fc.integer({ min: -1e9, max: 1e9 }).map((value) => value / 1000));
  await fc.assert(
    fc.property(values, (all) => {
      const ticks = axisTicks(all);
      return ticks.length <= 9 &&
        [0, ...all].every((value) => ticks[0] <= value && value <= ticks.at(-1)!);
    }),
    { seed: 1 },
  );
});

Deno.test("a plot draws no dot for what was not measured", () => {
  const rows = [{ label: "a", value: null, note: "unknown" }, { label: "b", value: 0, note: "0" }];
  assert.equal(
    rangePlot({ caption: "", rows, format: String }).markup.match(/<circle/g)?.length,
    1,
  );
});
