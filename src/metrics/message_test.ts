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

Deno.test("a cause is told from a follow-up, and both from a mere mention", () => {
  const cases: [string, causes: string, follows?: string][] = [
    ["Fix regression introduced by #11", "#11"],
    ["This regressed in\nPR #11 and #12.", "#11 #12"],
    ["A regression from the new parser (#11), not from #12.", "#11"],
    ["Commit `abc1234` accidentally broke the build.", "abc1234"],
    ['Fixes: abc1234def ("Add a cart (#3)")', "abc1234def"],
    ["Caused-by: SHOP-7", "SHOP-7"],
    ["Broken since https://example.invalid/o/r/pull/11.", "o/r#11"],
    ["Follow-up to #11.", "", "#11"],
    ["Use the helper introduced in #11.", "", "#11"],
    ["Add a regression test for the option introduced in #11.", "", "#11"],
    ["This was not caused by #11.", ""],
    ["See #11, and the bug in #12.", ""],
    ["This path is still broken after #11.", ""],
  ];
  for (const [body, causes, follows = ""] of cases) {
    const message = readMessage(`A change (#20)\n\n${body}`);
    const found = [message.causes, message.follows].map((names) => [...new Set(names)].join(" "));
    assert.deepEqual(found, [causes, follows], body);
  }
  assert.deepEqual(readMessage("Fix broken from (#20)").causes, []);
  assert.deepEqual(readMessage("Fix it\n\nFixes other/repo#11").mentions, []);
});
