import assert from "node:assert/strict";
import * as fc from "fast-check";
import { splitLines, toLf } from "../platform/text.ts";
import { linesOf, stepsOf } from "./body.ts";
import { detailsOf } from "./describe.ts";
import { withBullet, withPitfall, withState, withStep, withStepClosed } from "./edit.ts";
import { withField } from "./header.ts";
import { taskProblems } from "./invariants.ts";
import { withPromotion } from "./promote.ts";
import { parseTask } from "./task.ts";
import { oneLine } from "./values.ts";

const OPTIONS = { seed: 7, numRuns: 300 };
const PIECES = [
  ..."\n\n\n\r \t\"'|\\\u2028\x1bé😀",
  ...[
    "---",
    "```",
    "~~~",
    "## State",
    "## Steps",
    "### 9. x  [open]",
    "[open]",
    "[done]",
    "- files: x",
  ],
  ...["status: done", "<!--", "<<<<<<< a", "===", "$&", "word", "\n### [\nopen]"],
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((parts) =>
  parts.join("")
);
const anyText = fc.tuple(noise, noise).map(([before, after]) => `${before}w${after}`);
const letters = (text: string) => text.replace(/[\\\s\p{Cc}]/gu, "");

/** What people add by hand. No edit may touch it, so each such line holds "ours" or is a fence. */
const ours = fc.constantFrom(
  "",
  "ours\n",
  "\n- ours: 1\n  ours too\n",
  "\n```\n## State ours\n### ours [open]\n```\n",
  "\n#### ours\n",
);
const document = fc.record({
  head: fc.constantFrom(
    "",
    "requires:\n  tools:\n    - id: ours\n      status: ours\n",
    "# ours\nours: 'a: b'\n",
  ),
  sections: fc.shuffledSubarray(["## Goal", "## Attempts / pitfalls", "## Ours"]),
  prose: fc.tuple(ours, ours, ours, ours),
  state: fc.constantFrom("", "## State\nold\n", "## state\n\nold\n\n### ours\n\nours\n"),
  steps: fc.constantFrom("", "## Steps\n", "## Steps\n### 4. ours [done]\n* intent: ours\n"),
  end: fc.constantFrom("\n", "\r\n", "\r"),
  terminated: fc.boolean(),
}).map(({ head, sections, prose, state, steps, end, terminated }) => {
  const body = sections.map((heading, index) => `${heading}\n${prose[index]}`).join("");
  const text = `---\nid: T-1\ntitle: Old\nstatus: todo\n${head}---\n${body}${state}${steps}${
    steps && prose[3]
  }`;
  return (terminated ? text : text.trimEnd()).replaceAll("\n", end);
});

const openOf = (text: string) => stepsOf(linesOf(text)).filter(({ open }) => open);
/** How the original script counts. */
const markers = (text: string) =>
  toLf(text).split("\n---\n").slice(1).join("\n---\n").match(/(?<![^\n])###[^\n]*\[\s*open\s*\]/gi)
    ?.length ?? 0;

Deno.test("edits lose nothing, and any text stays text", async () => {
  await fc.assert(
    fc.property(document, fc.array(anyText, { minLength: 7, maxLength: 7 }), (start, texts) => {
      const [title, heading, intent, note, pitfall, outcome, state] = texts;
      let text = withField(withField(start, "title", title), "status", "in-progress");
      text = withPitfall(withStep(text, heading, { files: "a", intent }), pitfall);
      text = withBullet(text, openOf(text)[0], "note", note);
      assert.deepEqual([openOf(text).length, markers(text)], [1, markers(start) + 1]);
      text = withState(withStepClosed(text, openOf(text)[0], outcome, "a@b"), "First");
      text = withState(withState(text, outcome), state);
      assert.deepEqual([openOf(text).length, markers(text)], [0, markers(start)]);

      const task = parseTask("a.md", toLf(text));
      assert.deepEqual(taskProblems([task]).filter(({ check }) => check !== "provenance"), []);
      const read = detailsOf(task);
      const step = read.steps.at(-1)!;
      assert.deepEqual([read.id, read.title, read.status, step.files], [
        "T-1",
        oneLine(title),
        "in-progress",
        ["a"],
      ]);
      assert.deepEqual(
        [
          step.title,
          step.intent!,
          ...step.notes,
          read.pitfalls.at(-1)!,
          step.outcome!,
          read.state.replace(/### ours\s+ours$/, ""),
        ].map(letters),
        [heading, intent, note, pitfall, outcome, state].map(letters),
      );

      const rest = splitLines(text).map((line) => line.trimEnd())[Symbol.iterator]();
      for (const line of splitLines(start).map((line) => line.trimEnd())) {
        if (/^(?:old|title: Old|status: todo|)$/.test(line)) continue;
        let next;
        do next = rest.next(); while (!next.done && next.value !== line);
        assert.ok(!next.done, `Lost "${line}"`);
      }
      assert.deepEqual(new Set(text.match(/\r\n|\r|\n/g)), new Set(start.match(/\r\n|\r|\n/g)));
    }),
    OPTIONS,
  );
});

Deno.test("a promotion only adds, once, and in its section", async () => {
  const context =
    "## Invariants\n\n- a\n\n_Last verified: 2026-01-01_\n\n## Decisions\n\n| A | B | C |\n|-|-|-|\n\nOurs\n";
  const kind = fc.constantFrom("decision", "invariant", "guardrail", "deferred");
  await fc.assert(
    fc.property(fc.record({ kind, text: anyText, why: anyText, until: anyText }), (promotion) => {
      const text = withPromotion(context, "T-1", promotion);
      assert.equal(withPromotion(text, "T-1", promotion), text);
      const own = context.split("\n").filter(Boolean);
      assert.deepEqual(text.split("\n").filter((line) => own.includes(line)), own);
      const above = text.slice(0, text.indexOf("(T-1)")).match(/^(?:## \w+|_Last)/gm)!.at(-1)!;
      assert.ok(above.toLowerCase().startsWith(`## ${promotion.kind}`), text);
    }),
    OPTIONS,
  );
});

Deno.test("no text makes the parser throw", async () => {
  await fc.assert(
    fc.property(noise, noise, (head, body) => {
      const task = parseTask("a.md", toLf(`---\n${head}\n---\n${body}`));
      assert.deepEqual(detailsOf(task).steps.filter(({ open }) => open).length, task.open.length);
      assert.ok(taskProblems([task]).length > 0);
    }),
    OPTIONS,
  );
});
