import assert from "node:assert/strict";
import * as fc from "fast-check";
import { StoneError } from "../platform/errors.ts";
import { textFaults } from "./checks/instruction_text.ts";
import { fieldWord, partsNamed } from "./pull_request.ts";
import { parsePushedRefs } from "./push.ts";

const evidence = (text: string) => partsNamed(text, "Evidence", ["Evidence"]).map((p) => p.text);

Deno.test("a section is found however it is titled", () => {
  const texts = [
    "# Evidence\nRan\n# Next\nMore",
    "### 1. EVIDENCE (commands)\r\n\r\nRan\r\n",
    "**Evidence:**\nRan\n**Confidence**\nHigh",
    "Evidence\n========\nRan",
    "- **Evidence**: Ran",
    "Evidence:\n  Ran\nProfile: spike",
    "## Evidence\n<!-- Paste\nit here -->\n### Unit tests\nRan",
  ];
  for (const text of texts) assert.deepEqual(evidence(text), ["Ran"], text);
});

Deno.test("a title in a comment or a code fence is none", () => {
  for (const text of ["<!--\n## Evidence\nRan\n-->", "```\n## Evidence\nEvidence: Ran\n```"]) {
    assert.deepEqual(evidence(text), [], text);
  }
  assert.deepEqual(evidence("## Evidence\n```\n# output\n```"), ["```\n# output\n```"]);
});

Deno.test("a field gives its first word", () => {
  for (
    const text of [
      "Profile: spike",
      "**profile:** `spike`.",
      "**Profile: spike**",
      "Hi\n- Profile: spike (2 days)",
    ]
  ) {
    assert.equal(fieldWord(text, "Profile"), "spike", text);
  }
  for (const text of ["The user Profile: spike", "Profile:", "Profile:\n\nFixes a bug"]) {
    assert.equal(fieldWord(text, "Profile"), undefined, text);
  }
});

Deno.test("no text breaks a parser of the gate", async () => {
  const pieces = [
    "#",
    " ",
    "\n",
    "\r",
    "<!--",
    "-->",
    "```",
    "**",
    "Evidence",
    ":",
    "====",
    "0".repeat(40),
  ];
  const piece = fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 3 }));
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (parts) => {
      const text = parts.join("");
      const lines = text.split(/\r|\n/).length;
      for (const { line } of [...partsNamed(text, "Evidence", []), ...textFaults(text, [], [])]) {
        assert.ok(line >= 1 && line <= lines);
      }
      try {
        assert.ok(parsePushedRefs(text).every(({ localId }) => localId.length >= 40));
      } catch (error) {
        assert.ok(error instanceof StoneError);
      }
    }),
    { seed: 4, numRuns: 300 },
  );
});
