import assert from "node:assert/strict";
import { loadModelProfile, modelProfileIds } from "../src/config/models.ts";
import { profileIds } from "../src/config/profiles.ts";
import { loadProject } from "../src/config/project.ts";
import { loadWorkflow } from "../src/config/workflow.ts";
import { CONFIG_PATH } from "../src/core/layout.ts";
import { shippedRoles } from "../src/core/roles.ts";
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
  for (const extra of [FILLED, FILLED.replace(/^tickets:.*\n/m, "")]) {
    const all = project(PROFILES, extra);
    const tokens = renderComponents(all, all.catalogue).components
      .reduce((sum, component) => sum + contextCost(component).always, 0);
    assert.ok(tokens > 100 && tokens < 1000, `${tokens} tokens`);
  }
});

Deno.test("each component has a purpose and a principle, and text says why it is no check", () => {
  for (const { id, kind, purpose, principle, why_not_a_check } of project(PROFILES).catalogue) {
    assert.ok(purpose && principle.length > 0, id);
    if (kind === "rule" || kind === "skill") assert.ok(why_not_a_check, id);
  }
});

Deno.test("whatever the framework names exists, and nothing that it defines goes unused", () => {
  const { profiles, catalogue } = project(PROFILES);
  const { principles, stages, modes, gates, settings } = loadWorkflow();
  const same = (named: (string | undefined)[], defined: Iterable<string>) =>
    assert.deepEqual([...new Set(named.filter(Boolean))].sort(), [...defined].sort());
  const roles = [...shippedRoles().keys()];

  assert.equal(profiles.length, 10);
  same(profiles.flatMap((profile) => profile.roles), roles);
  same(catalogue.filter(({ kind }) => kind === "role").map(({ name }) => name), roles);
  same(catalogue.flatMap(({ when, roles = [] }) => [when.role, ...roles]), roles);
  same(profiles.map(({ mode }) => mode), Object.keys(modes));
  same(profiles.flatMap(({ gates }) => Object.values(gates)), ["skip", ...Object.keys(settings)]);
  same(
    profiles.flatMap(({ checks }) => checks),
    catalogue.filter(({ id }) => /^check\.k\d+$/.test(id)).map(({ name }) => name.toUpperCase()),
  );
  for (const profile of profiles) {
    assert.deepEqual(Object.keys(profile.gates), Object.keys(gates), profile.id);
    assert.equal(profile.gates.G4, "human", profile.id);
    assert.equal(profile.checks.includes("K7"), "pr_changed_lines" in profile.limits, profile.id);
  }
  for (
    const list of [
      ...profiles.map((p) => p.stages),
      ...Object.values(modes).map((m) => m.human),
    ]
  ) {
    assert.deepEqual(list, Object.keys(stages).filter((stage) => list.includes(stage)));
  }
  for (const { id, principle, when } of catalogue) {
    assert.ok(principle.every((name) => name in principles), id);
    assert.ok(!when.gate || when.gate in gates, id);
    assert.ok(!when.check || profiles.some(({ checks }) => checks.includes(when.check!)), id);
  }
});

Deno.test("the config accepts each mode, and a waiver of just the gates that allow one", () => {
  const { modes, gates } = loadWorkflow();
  for (const mode of Object.keys(modes)) project(["spike"], `modes: { spike: ${mode} }`);
  for (const [gate, { waivable = true }] of Object.entries(gates)) {
    const load = () => project(["spike"], `waivers: [{ gate: ${gate}, reason: A trial }]`);
    if (waivable) load();
    else assert.throws(load);
  }
});

Deno.test("the workflow page follows the config, and keeps a repo's own words as text", async () => {
  const extra = `modes: { single-ticket: hybrid }
limits: { pr_changed_lines: 250 }
components: { check.k7: warn, check.k14: off }
`;
  using repo = TestRepo.create({
    [CONFIG_PATH]: config(["single-ticket", "ours"], FILLED + extra),
    ".cornerstone/profiles/ours.yaml": 'name: "<b>Ours</b>"\npurpose: "Fast\\n# *work*"\n',
  });
  await repo.ok("render");
  const page = repo.read(".cornerstone/WORKFLOW.md");
  for (
    const line of [
      "- Mode: hybrid\n  - An agent drives: intake, shape, build, test, verify, review\n",
      "  - A person drives: deliver\n",
      "  - G3, Checks pass: `stone gate` must pass (no waiver)\n",
      "- Size: at most 250 changed lines",
      "May edit only tests/, \\*\\*/\\*\\_test.go.\n",
      "May edit anything but settings, tests, checks, specs.\n",
      "its profile allows. Here it only warns.\n",
      "## Profile: \\<b\\>Ours\\</b\\>\n\nFast # \\*work\\*\n",
      "- **P12**: ",
    ]
  ) assert.ok(page.includes(line), `${line} is not in\n${page}`);
  assert.doesNotMatch(page, /G2|planner|check\.k14/);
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
