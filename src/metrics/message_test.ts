import assert from "node:assert/strict";
import * as fc from "fast-check";
import { csvText } from "../ui/csv.ts";
import { readMessage } from "./message.ts";
import { summarize } from "./summary.ts";

Deno.test("the merge messages of each host give request, branch and title", () => {
  const cases = [
    ["Merge pull request #7 from o/a/b\r\n\r\nAdd it", "#7", "a/b", "Add it"],
    ["Merge pull request 'Add it' (#7) from a/b into main", "#7", "a/b", "Add it"],
    ["Merge branch 'a/b' into 'main'\n\nAdd it\n\nSee merge request g/p!7", "!7", "a/b", "Add it"],
    ["Merged in a/b (pull request #7)\n\nAdd it", "#7", "a/b", "Add it"],
    ["Merged PR 7: Add it", "#7", undefined, "Add it"],
    ["Merge branch 'a'\n\nProfile: spike", undefined, "a", "Merge branch 'a'"],
  ];
  for (const [text, ...expected] of cases) {
    const { request, branch, title } = readMessage(text!);
    assert.deepEqual([request, branch, title], expected);
  }
});

Deno.test("only a ticket key is taken for one, and only a fix for a fix", () => {
  assert.deepEqual(readMessage("Use UTF-8, SHA-256 and CVE-2024-1 in AB-12").keys, ["AB-12"]);
  const titles = ["fix(cart): x", "[AB-1] Fix x", 'Revert "x"', "Fixture for x", "Add a prefix"];
  assert.deepEqual(titles.map((title) => readMessage(title).isFix), [
    true,
    true,
    true,
    false,
    false,
  ]);
});

Deno.test("any message gives a title of one clean line", async () => {
  const piece = fc.constantFrom(
    "Merge branch '",
    "'",
    "\n",
    "\r",
    "Fixes: ",
    "Role:",
    " (#1)",
    "\x1b",
    'Revert "',
  );
  await fc.assert(
    fc.property(fc.array(fc.oneof(piece, fc.string({ unit: "binary" }))), (pieces) => {
      assert.doesNotMatch(readMessage(pieces.join(""), pieces.join("\n")).title, /\p{Cc}/u);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a summary is in order, and an unknown value moves none of its figures", async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(1000), { minLength: 1 }), (values) => {
      const known = summarize(values);
      const figures = [known.min, known.q1, known.median, known.q3, known.max] as number[];
      assert.deepEqual(figures, figures.toSorted((a, b) => a - b));
      assert.deepEqual(summarize([null, ...values]), { ...known, unknown: 1 });
    }),
    { seed: 1 },
  );
});

Deno.test("a CSV cell stays text", () => {
  assert.equal(
    csvText([["=A1", "-x", "@y", 'a,"b"', "a;=1", -1]]),
    `'=A1,'-x,'@y,"a,""b""","a;'=1",-1\r\n`,
  );
});
