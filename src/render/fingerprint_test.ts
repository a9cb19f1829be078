import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { fingerprint } from "./fingerprint.ts";
import { oldFingerprint } from "./old_fingerprints.ts";
import { jsonFingerprint } from "./pieces.ts";

const mark = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

Deno.test("the fingerprints of release 2.0.0 stay what its manifests hold", () => {
  assert.equal(
    oldFingerprint(
      "a.md",
      "Title\n===\n\n* a *b*\n2) 'c'\n\n> |-|:-:|\n\n```js\nf({'x': 1});\n```\n",
    ),
    mark('#Title-a_b_1."c"---```jsfx:1```'),
  );
  assert.equal(oldFingerprint("a.js", "if (a) { f('x', 1); }\n"), mark("ifafx1"));
  assert.equal(oldFingerprint("a.yml", "a: ['b',\n]\n"), mark('a:["b"]'));
  assert.equal(jsonFingerprint({ b: [1, "x"], a: true }), mark('{"a": true, "b": [1, "x"]}'));
});

const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n`;

Deno.test("a change of meaning is an edit", () => {
  for (
    const [path, before, after] of [
      ["a.md", "Run `git push --force`.", "Run `git push force`."],
      ["a.md", "Run `rm -rf ./build`.", "Run `rm -rf . /build`."],
      ["a.md", "Run rm -rf ./build.", "Run rm -rf . /build."],
      ["a.md", "Run `cut -d ' '`.", "Run `cut -d '  '`."],
      ["a.md", "Run `echo '$A'`.", 'Run `echo "$A"`.'],
      ["a.md", "Delete `*.log`.", "Delete `_.log`."],
      ["a.md", "Delete *.log files.", "Delete _.log files."],
      ["a.md", "Match a\\.b here.", "Match a.b here."],
      ["a.md", "It is now here.", "It is nowhere."],
      ["a.md", "- On main:\n  - never push", "- On main:\n- never push"],
      ["a.md", "> Push it.", "Push it."],
      ["a.md", "[a](b.md)", "[a](c.md)"],
      ["a.md", "[a]\n\n[a]: b.md", "[a]\n\n[a]: c.md"],
      ["a.md", "| a |\n| - |\n| `b | c` |", "| a |\n| - |\n| `b | d` |"],
      ["a.md", fence("sh", "cd a; rm b"), fence("sh", "cd a rm b")],
      ["a.md", fence("sh", "cd a\nrm b"), fence("sh", "cd a rm b")],
      ["a.md", fence("sh", "a \\\nb"), fence("sh", "a \\ \nb")],
      ["a.md", fence("python", "if a:\n  b\n  c"), fence("python", "if a:\n  b\nc")],
      ["a.md", fence("yaml", "a:\n  b: 1"), fence("yaml", "a:\nb: 1")],
      ["a.md", "---\na:\n  b: 1\n---\n", "---\na:\nb: 1\n---\n"],
      ["a.yml", "a:\n  b: 1\n", "a:\nb: 1\n"],
      ["a.yml", "run: rm ./a\n", "run: rm . /a\n"],
      ["a.yml", "a: 1\n", "a: '1'\n"],
      ["a.yml", "a: 1\n", "# Ours.\na: 1\n"],
      ["a.json", '{"run": "rm ./a"}', '{"run": "rm . /a"}'],
      ["a.js", "run('rm ./a')", "run('rm . /a')"],
      ["a.js", "a = !(b && c)", "a = !b && c"],
      ["a.js", "a = (b || c) && d", "a = b || c && d"],
      ["a.js", "if (a) { b(); c() }", "if (a) { b() } c()"],
      ["a.js", "return deny(a)", "return\ndeny(a)"],
      ["a.js", "return deny(a)", "return; deny(a)"],
      ["a.js", "if (a) deny()", "if (a); deny()"],
      ["a.js", "a.split(/b c/)", "a.split(/b  c/)"],
      ["a.sh", "rm -rf ./a\n", "rm -rf . /a\n"],
      ["a.toml", 'a = "rm ./a"\n', 'a = "rm . /a"\n'],
    ]
  ) assert.notEqual(fingerprint(path, before), fingerprint(path, after), after);
});

const FORMATTED = [
  [
    "a.md",
    "Title\n===\n* a *b* __c__\n* 2 * 3\n\n***",
    "# Title\n\n- a _b_ **c**\n- 2 \\* 3\n\n---\n",
  ],
  ["a.md", "1) a\n1) run `b c`  \n   d", "1. a\n\n2. run `b\n   c`\\\n   d\n"],
  ["a.md", "a|`b`\n-|:-:\n1|22", "| a   | `b` |\n| --- | :-: |\n| 1   | 22  |\n"],
  [
    "a.md",
    "---\na: 'b'\n---\n~~~js\nf({'x':1})\n~~~",
    `---\na: "b"\n---\n\n${fence("js", "f({ x: 1 });")}`,
  ],
  ["a.yml", "a:\n    b: ['c',\n    ]\n", 'a:\n  b: ["c"]\n'],
  ["a.js", "f(a => { return a + 'it\\'s' })", 'f(\n(a) => {\nreturn (\na + "it\'s"\n);\n},\n);\n'],
  ["a.js", "if (a) return b(c)\nd()", "if (a) {\n  return b(c);\n}\nd();\n"],
  ["a.sh", "a  \nb", "a\nb\n"],
];

Deno.test("what a formatter changes is no edit", () => {
  for (const [path, before, after] of FORMATTED) {
    assert.equal(fingerprint(path, before), fingerprint(path, after), after);
  }
});

Deno.test("a bare return is the same with braces and semicolons", () => {
  assert.equal(
    fingerprint("a.js", "if (a) return\nb()"),
    fingerprint("a.js", "if (a) {\n  return;\n}\nb();"),
  );
});

Deno.test("fingerprints stay what users' manifests hold", () => {
  assert.equal(
    mark(FORMATTED.map(([path, text]) => fingerprint(path, text)).join()),
    "a15cc9f86702a230",
  );
});
