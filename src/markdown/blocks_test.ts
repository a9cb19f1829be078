import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findBlock, markersFor, putBlock, removeBlock } from "./blocks.ts";

const markers = markersFor("AGENTS.md", "rule.a");
const lines = fc.array(
  fc.constantFrom("", "# Title", "text", "```", "~~~sh", "<!-- other -->", "  "),
  { maxLength: 6 },
);

Deno.test("a block can be put, read, replaced and removed in any text", async () => {
  await fc.assert(
    fc.property(lines, fc.constantFrom("\n", "\r\n"), (parts, eol) => {
      const text = parts.map((line) => line + eol).join("");
      const twice = putBlock(putBlock(text, markers, "One.\n", "f"), markers, "Two.\n\n- x\n", "f");
      assert.equal(findBlock(twice, markers, "f")?.content, "Two.\n\n- x\n");
      assert.equal(removeBlock(twice, markers, "f"), text);
    }),
    { seed: 4, numRuns: 500 },
  );
});

Deno.test("markers in a code fence are an example", () => {
  assert.equal(findBlock(`\`\`\`\n${markers.begin}\n\`\`\`\n`, markers, "f"), undefined);
});
