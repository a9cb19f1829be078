import assert from "node:assert/strict";
import * as fc from "fast-check";
import { StoneError } from "../../platform/errors.ts";
import { compilePattern } from "./python_pattern.ts";

Deno.test("a pattern means what it means in Python", () => {
  const cases: [pattern: string, hit: string, miss: string][] = [
    ["(?is)a.b", "A\nB", "ab"],
    ["a.b", "a\rb", "a\nb"],
    ["^b$", "a\nb\nc", "ab"],
    ["\\Aa\\Z", "a", "a\n"],
    ["(?P<x>[ab])(?P=x)", "bb", "ab"],
    ["(?x) a \\  b # note", "a b", "ab"],
    ["(?-i:A)b", "AB", "aB"],
    ["^\\w+$", "größe", "a-b"],
    ["\\bé", "a é", "aé"],
    ["[]a]\\-\\#", "]-#", "b-#"],
    ["^a{,2}$", "aa", "aaa"],
    ["a{x}", "a{x}", "a"],
    ["^(?>a+)b|^a++a", "aab", "aaa"],
    ["a(?#note)b", "ab", "a b"],
  ];
  for (const [pattern, hit, miss] of cases) {
    assert.deepEqual(
      [hit, miss].map((text) => compilePattern(pattern).test(text)),
      [true, false],
      pattern,
    );
  }
});

Deno.test("any text is a pattern or is refused with a message, and escaped text finds itself", async () => {
  const piece = fc.constantFrom(..."()[]{}|*+?^$\\.-,<>=!#: aPAZbwdsix1é\n", "(?", "(?P<", "[^");
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const text = pieces.join("");
      assert.ok(compilePattern(text.replace(/[^\wé]/g, "\\$&")).test(text));
      try {
        compilePattern(text);
      } catch (error) {
        assert.ok(error instanceof StoneError);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
