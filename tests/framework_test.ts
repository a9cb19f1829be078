import assert from "node:assert/strict";
import { CONFIG_PATH } from "../src/config/layout.ts";
import { loadModelProfile, modelProfileIds } from "../src/config/models.ts";
import { profileIds } from "../src/config/profiles.ts";
import { loadProject } from "../src/config/project.ts";
import { renderComponents } from "../src/render/components.ts";
import { contextCost } from "../src/render/inventory.ts";
import { TestRepo } from "./support/repo.ts";
import { tool } from "./support/tools.ts";

const NO_FILES = { read: () => undefined, list: () => [] };
const PROFILES = profileIds(NO_FILES);
const PROSE = ["rule", "skill", "role", "doc"];
const FILLED = `branches: { main: trunk }
commands: { test_unit: make test, all_checks: make lint && make test }
paths: { tests: [tests/, "**/*_test.go"], checks: [ci/], plans: "work/{id}/" }
tickets: { source: file, path: "tickets/{id}.md" }
`;

function config(profiles: string[], extra = "") {
  return `framework_version: 2.0.0
harness: claude-code
model_profile: claude-5
profiles: [${profiles}]
owners: { default: team-web }
${extra}`;
}

function project(profiles: string[], extra = "") {
  const text = config(profiles, extra);
  return loadProject("/nowhere", {
    ...NO_FILES,
    read: (path) => path === CONFIG_PATH ? text : undefined,
  });
}

function bodies(extra: string): Record<string, string> {
  return Object.fromEntries(
    renderComponents(project(PROFILES, extra)).components
      .filter(({ definition }) => PROSE.includes(definition.kind))
      .map(({ definition, body }) => [definition.id, body]),
  );
}

Deno.test("always-loaded text stays under 1,000 tokens, even with every component on", () => {
  const all = project(PROFILES, FILLED);
  const tokens = renderComponents(all, all.catalogue).components
    .reduce((sum, component) => sum + contextCost(component).always, 0);
  assert.ok(tokens > 100 && tokens < 1000, `${tokens} tokens`);
});

Deno.test("each component has a purpose and a principle, and text says why it is no check", () => {
  for (const { id, kind, purpose, principle, why_not_a_check } of project(PROFILES).catalogue) {
    assert.ok(purpose && principle.length > 0, id);
    if (kind === "rule" || kind === "skill") assert.ok(why_not_a_check, id);
  }
});

Deno.test("shipped text has no gap where a config value is unset", () => {
  for (const extra of ["", FILLED, "specs: { deltas: false }\ncommits: { trailers: none }"]) {
    for (const [id, body] of Object.entries(bodies(extra))) {
      assert.doesNotMatch(body, /<%|undefined|\[object|\(\)|(?<!`)``(?!`)|\w [,.](\s|$)|\n{3}/, id);
      if (id.startsWith("rule.")) assert.match(body, /^## /, id);
    }
  }
});

Deno.test("shipped text names the repo's own commands and paths", () => {
  const text = bodies(FILLED);
  assert.match(text["rule.evidence"], /run `make lint && make test` and/);
  assert.match(text["role.tester"], /only tests \(`tests\/`, `\*\*\/\*_test.go`\)/);
  assert.match(text["role.shaper"], /`tickets\/\{id\}.md`/);
  assert.match(bodies("commands: { test_unit: go test }")["rule.evidence"], /run `go test` and/);
  assert.match(bodies("")["rule.evidence"], /run the repo's tests and checks and/);
});

Deno.test("a role records itself in the way that the config asks", () => {
  const tester = (commits: string) => bodies(`commits: { ${commits} }`)["role.tester"];
  assert.match(tester(""), /end each message with the lines `Role: tester`/);
  assert.match(tester("trailers: notes"), /git notes --ref=cornerstone add -m "Role: tester"/);
  assert.match(tester("by: human"), /Do not commit/);
  assert.doesNotMatch(tester("by: human") + tester("trailers: none"), /Role:/);
});

Deno.test("a model profile gives roles only models that it lists", () => {
  for (const id of modelProfileIds(NO_FILES)) {
    const { models, defaults } = loadModelProfile(NO_FILES, id)!;
    for (const model of Object.values(defaults.role_models)) assert.ok(models.includes(model), id);
  }
});

const prettier = tool("prettier");

Deno.test("Prettier leaves shipped text as it is", { ignore: !prettier }, async () => {
  for (const extra of ["", FILLED]) {
    using repo = TestRepo.create({ [CONFIG_PATH]: config(PROFILES, extra) });
    await repo.ok("render");
    const result = await repo.run([prettier!, "--check", "**/*.md"]);
    assert.equal(result.code, 0, result.output);
  }
});
