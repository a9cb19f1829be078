import assert from "node:assert/strict";
import { shareable, standsAlone } from "./session_prompt.ts";

Deno.test("a prompt that leans on the conversation does not stand alone", () => {
  const task = "Add a flag to the export command that leaves out archived items";
  assert.deepEqual([standsAlone(task, true), standsAlone(task, false)], [true, true]);
  const never = [
    "fix it",
    "can you look at the comments on the PR and fix them?",
    "please review the changes in this branch for faults",
    `Yes. ${task}`,
    `${task} [Image #1]`,
    `${task}, as discussed`,
    "x ".repeat(3000),
  ];
  for (const prompt of never) assert.equal(standsAlone(prompt, true), false, prompt);
  for (const prompt of [`${task} as well`, `Redo that. ${task}`]) {
    assert.deepEqual(
      [standsAlone(prompt, true), standsAlone(prompt, false)],
      [true, false],
      prompt,
    );
  }
});

Deno.test("a shared prompt has no secret, address or home folder that can be recognised", () => {
  const cases = {
    "More in /Users/ann/.agent/-Users-ann-shop/1.jsonl": "More in [redacted]",
    "See /home/ann/shop/src/a.ts in /home/ann/shop": "See src/a.ts in .",
    "See /home/ann/shop-old/a and /Users/ann/b": "See ~/shop-old/a and ~/b",
    "Use opensesame, or DB_PASSWORD=swordfish": "Use [redacted], or DB_PASSWORD=[redacted]",
    '{"api_key": "abc123def"} for ann@example.com': '{"api_key": "[redacted]"} for [redacted]',
    [`Bearer ${"a".repeat(20)} and ghp_${"b".repeat(30)}`]: "Bearer [redacted] and [redacted]",
    "-----BEGIN RSA PRIVATE KEY-----\nabc": "[redacted]",
    [`The key is missing at ${"a1".repeat(20)}\u200b`]: `The key is missing at ${"a1".repeat(20)}`,
  };
  for (const [prompt, shared] of Object.entries(cases)) {
    assert.equal(shareable(prompt, "/home/ann/shop", { MY_TOKEN: "opensesame" }), shared);
  }
});
