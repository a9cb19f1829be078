import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { LaunchConfig } from "./config.ts";
import { OutputReader } from "./output.ts";

const config = {
  output_where: { type: "end" },
  output: { report: "text", cost_usd: { where: {}, sum: ["cost"] }, turns: "usage.turns" },
  errors: [],
} as unknown as LaunchConfig;

Deno.test("the totals depend neither on noise between the objects nor on how the output is cut up", async () => {
  const noise = fc.oneof(fc.string(), fc.json(), fc.json().map((text) => `{"usage":${text}`));
  await fc.assert(
    fc.property(fc.array(noise), fc.integer({ min: 1, max: 50 }), (lines, size) => {
      const output = [
        '{"type":"end","text":"early","cost":1}\r',
        ...lines,
        '{"type":"end","text":"größe","cost":2,"usage":{"turns":3}}',
        '{"type":"other","text":"late"}',
      ].join("\n");
      const bytes = new TextEncoder().encode(output);
      const reader = new OutputReader(config);
      for (let at = 0; at < bytes.length; at += size) reader.push(bytes.subarray(at, at + size));
      reader.finish(output);
      assert.deepEqual([reader.text("report"), reader.usage()], ["größe", {
        cost_usd: 3,
        turns: 3,
      }]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
