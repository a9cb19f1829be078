import assert from "node:assert/strict";
import { hashScenarios } from "./hashes.ts";

const PLAIN = {
  id: 1,
  fixture: "./shop/",
  expect: [{ check: "command", copy: { "t.js": "t.js" } }],
};
const GRADED = { id: "graded", change: "a.diff", expect: [{ check: "grader" }] };
const FILES = { "shop/a": "", "base/a": "", "t.js": "", "a.diff": "", "grade.ts": "" };

/** The ids whose hash differs after a change. */
function changedBy(data: object, files: object = {}): string[] {
  const hashes = (data: object, files: object) =>
    hashScenarios(
      { fixture: "base", scenarios: [PLAIN, GRADED], ...data },
      Object.entries({ ...FILES, ...files }).map(([path, content]) => ({ path, content })),
    );
  const after = hashes(data, files);
  return [...hashes({}, {})].filter(([id, hash]) => after.get(id) !== hash).map(([id]) => id);
}

Deno.test("a scenario's hash changes with what it plays, and not with another scenario", () => {
  const added = { scenarios: [{ id: "new", fixture: "shop2" }, GRADED, { ...PLAIN, title: "T" }] };
  assert.deepEqual(changedBy(added, { "shop2/a": "x", "scenarios.yaml": "x" }), []);
  assert.deepEqual(changedBy({ scenarios: [{ ...PLAIN, prompt: "x" }, GRADED] }), ["1"]);
  assert.deepEqual(changedBy({ task: "x" }), ["1", "graded"]);
  for (const path of ["shop/a", "shop/new", "t.js"]) {
    assert.deepEqual(changedBy({}, { [path]: "x" }), ["1"], path);
  }
  for (const path of ["base/a", "a.diff", "grade.ts", "answers.txt"]) {
    assert.deepEqual(changedBy({}, { [path]: "x" }), ["graded"], path);
  }
});
