import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { differsInMeaning, fingerprint } from "./fingerprint.ts";
import { jsonFingerprint } from "./pieces.ts";

const mark = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

Deno.test("fingerprints stay what users' manifests hold", () => {
  assert.equal(
    fingerprint("a.md", "Title\n===\n\n* a *b*\n2) 'c'\n\n> |-|:-:|\n\n```js\nf({'x': 1});\n```\n"),
    mark('#Title-a_b_1."c"---```jsfx:1```'),
  );
  assert.equal(fingerprint("a.js", "if (a) { f('x', 1); }\n"), mark("ifafx1"));
  assert.equal(fingerprint("a.yml", "a: ['b',\n]\n"), mark('a:["b"]'));
  assert.equal(jsonFingerprint({ b: [1, "x"], a: true }), mark('{"a": true, "b": [1, "x"]}'));
});

Deno.test("a changed word, flag or YAML indentation is an edit", () => {
  for (
    const edited of [
      "Run `git push force`.\n",
      "Never run `git push --force`.\n",
      "Run `git push --force`!\n",
    ]
  ) {
    assert.notEqual(fingerprint("a.md", edited), fingerprint("a.md", "Run `git push --force`.\n"));
  }
  assert.deepEqual(
    ["a:\n    b: 1\n", "a:\nb: 1\n"].map((text) => differsInMeaning("a.yml", "a:\n  b: 1\n", text)),
    [false, true],
  );
});
