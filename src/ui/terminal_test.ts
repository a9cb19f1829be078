import assert from "node:assert/strict";
import * as fc from "fast-check";
import { forTerminal, paint, table } from "./terminal.ts";

function withColour(work) {
  const { stdout, stderr, env } = Deno;
  const get = env.get;
  stdout.isTerminal = stderr.isTerminal = () => true;
  env.get = () => undefined;
  try {
    return work();
  } finally {
    delete stdout.isTerminal;
    delete stderr.isTerminal;
    env.get = get;
  }
}

Deno.test("stone's own colours reach the terminal, and those in the text do not", () => {
  const text = withColour(() => paint("red", "a\x1b[32mb\x1b[2J\x1b]0;t\x07\rc\u202ed\x9b"));
  assert.equal(forTerminal(`${text}\tx\r\n`), "\x1b[31mab ]0;t  c d \x1b[0m\tx\r\n");
});

Deno.test("no text leaves a control character, however its sequences nest", async () => {
  const piece = fc.constantFrom("\x1b", "[", "31", ":", "m", "\r", "\n", "\x9b", "\b", "\x1b[0m");
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      assert.doesNotMatch(forTerminal(pieces.join("")).replace(/\r?\n/g, ""), /\p{Cc}/u);
    }),
    { seed: 3, numRuns: 300 },
  );
});

Deno.test("a table lines up what the terminal shows", () => {
  const two = ["日", "👩‍👩‍👧", "🇯🇵", "❤️", "e\u0301e\u0301", "a\x1b[2Jb", "가"];
  const rows = withColour(() => [...two, paint("red", "ab"), "a\nb"]).map((cell) => [cell, "|"]);
  const lines = table(["Name", "X"], rows).split("\n").slice(1);
  assert.deepEqual(lines.map((line) => / +(?=\|)/.exec(line)[0].length), [
    4,
    4,
    4,
    4,
    4,
    4,
    4,
    4,
    3,
  ]);
});
