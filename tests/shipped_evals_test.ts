import assert from "node:assert/strict";
import { loadCatalogue } from "../src/config/catalogue.ts";
import { assetText } from "../src/core/assets.ts";
import { parseYaml } from "../src/platform/yaml.ts";
import { CONFIG, TestRepo } from "./support/repo.ts";
import { tool } from "./support/tools.ts";

// A check is its own test, and no agent reads a doc.
const COMPONENTS = loadCatalogue({ read: () => undefined, list: () => [] })
  .filter(({ kind }) => kind !== "check" && kind !== "doc");
const ignore = !tool("python3") || !tool("node");

function suiteOf(folder: string) {
  const path = `${folder}scenarios.yaml`;
  const text = folder ? assetText(path) : undefined;
  // deno-lint-ignore no-explicit-any
  return text === undefined ? undefined : parseYaml(text, path).data as any;
}

for (const { id, eval: folder } of COMPONENTS) {
  Deno.test(`${id}: each reference passes, and doing nothing fails`, { ignore }, async () => {
    const suite = suiteOf(folder);
    assert.equal(suite?.component, id, `${id} has no eval`);
    assert.ok(suite.scenarios.length >= 3 && suite.scenarios.length <= 5);

    using repo = TestRepo.create({ ".cornerstone/config.yaml": CONFIG });
    for (const name of ["python3", "node"] as const) {
      repo.program(name, `exec "${tool(name)}" "$@"`);
    }
    const [proof] = (await repo.json("eval", id, "--check-only")).evals;
    assert.deepEqual(proof.problems, []);
    assert.deepEqual(
      proof.scenarios,
      suite.scenarios.map(({ id }) => ({ id, reference_passes: true, doing_nothing_fails: true })),
    );
  });
}

Deno.test("repeating the prompt passes no check on what an agent says", () => {
  let seen = 0;
  for (const { id, eval: folder } of COMPONENTS) {
    const { task = "", scenarios = [] } = suiteOf(folder) ?? {};
    for (const { id: scenario, prompt, expect } of scenarios) {
      const facts = expect.flatMap(({ name, path, pattern, all }) =>
        name === "mentions"
          ? [Object.values(all)]
          : path === "@report" && pattern
          ? [[pattern]]
          : []
      );
      for (const patterns of facts) {
        const echoed = (pattern: string) =>
          new RegExp(pattern.replace(/^\(\?\w+\)/, ""), "ims").test(`${task}\n${prompt}`);
        assert.ok(!patterns.every(echoed), `${id} ${scenario}`);
        seen++;
      }
    }
  }
  assert.ok(seen > 15);
});
