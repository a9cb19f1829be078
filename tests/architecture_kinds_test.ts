import assert from "node:assert/strict";
import { join } from "node:path";
import { KIND_NAMES } from "../src/core/kinds.ts";
import { walkFiles } from "../src/platform/files.ts";
import { PROJECT } from "./support/repo.ts";

const SOURCES = walkFiles(join(PROJECT, "src")).map((path) => ({
  path,
  text: Deno.readTextFileSync(join(PROJECT, "src", path)),
}));

Deno.test("only the table of kinds tests for a component's kind", () => {
  const name = `"(?:${KIND_NAMES.join("|")})"`;
  const test = new RegExp(
    [
      String.raw`[kK]ind\s*[!=]==\s*${name}`,
      String.raw`switch \([\w.?]*[kK]ind\) \{\s*case ${name}`,
      String.raw`${name},?\s*\](?: as const)?\)?\s*\.(?:includes|has)\([\w.?]*[kK]ind\)`,
    ].join("|"),
  );
  for (
    const sample of ['a.kind !== "mcp"', 'switch (kind) { case "rule":', '["role"].includes(kind)']
  ) assert.match(sample, test);
  const found = SOURCES.filter(({ path, text }) => !path.endsWith("_test.ts") && test.test(text));
  assert.deepEqual(found.map(({ path }) => path), []);
});
