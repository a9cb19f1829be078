import assert from "node:assert/strict";
import { TestRepo } from "./support/repo.ts";

const MANIFEST = ".cornerstone/manifest.yaml";

function entry(id, kind, changes = {}) {
  return {
    id,
    kind,
    source: "repo",
    owner: "team-web",
    eval: "evals/x/",
    models_tested: [],
    review_by: "2027-04-17",
    files: [],
    ...changes,
  };
}

Deno.test("check reports every broken rule at once, each with its line", async () => {
  using repo = await TestRepo.rendered();
  await repo.ok("check", "--strict");
  const components = [
    entry("role.no-eval", "role", { eval: undefined }),
    entry("hook.empty-eval", "hook", { eval: "" }),
    entry("check.own-test", "check", { eval: "" }),
    entry("role.no-date", "role", { review_by: undefined }),
    entry("role.bad-date", "role", { review_by: "2027-02-30" }),
    entry("role.unclear-date", "role", { review_by: "01/02/2027" }),
    entry("role.other-spelling", "role", { review_by: "17 April 2027" }),
    entry("role.no-owner", "role", { owner: " " }),
    entry("role.untested", "role"),
    entry("rule.no-reason", "rule"),
    entry("skill.no-file", "skill", { why_not_a_check: "Judgment.", files: ["gone.md"] }),
    entry("role.untested", "role"),
  ];
  repo.write(
    MANIFEST,
    `framework_version: 2.0.0\ncomponents:\n${
      components.map((item) => `  - ${JSON.stringify(item)}\n`).join("")
    }`,
  );
  repo.write("evals/results/a.md", "# Eval results: role.untested\n\nModel: `m1`.\n");
  repo.edit(".cornerstone/config.yaml", (text) => `${text}limits:\n  pr_changed_lines: many\n`);

  const { ok, findings } = await repo.json("check");
  assert.equal(ok, false);
  assert.deepEqual(
    findings.map(({ line, check, message }) =>
      `${line} ${check ?? "config"} ${message.split(" ")[0]}`
    ),
    [
      '13 config "limits.pr_changed_lines"',
      "3 eval role.no-eval",
      "4 eval hook.empty-eval",
      "6 review_by role.no-date",
      "7 review_by role.bad-date",
      "8 review_by role.unclear-date",
      "10 owner role.no-owner",
      "11 models_tested role.untested",
      "12 why_not_a_check rule.no-reason",
      "13 files skill.no-file",
      "14 id role.untested",
    ],
  );
  assert.equal((await repo.stone("check")).code, 1);
});

Deno.test("a misspelt key gets a suggestion, also beside the right one", async () => {
  using repo = await TestRepo.rendered("profile: [spike]\nour_own_key: 1\n");
  assert.deepEqual(
    (await repo.json("check")).findings.map(({ level, line, hint }) => [level, line, hint]),
    [["warning", 12, 'Did you mean "profiles"?']],
  );
});

Deno.test("only --strict fails on drift and on an overdue review", async () => {
  using repo = await TestRepo.rendered();
  repo.edit(".claude/agents/tester.md", (text) => `${text}Mine.\n`);
  const late = { env: { STONE_TODAY: "2027-04-18" } };
  await repo.ok("check", late);
  const checks = async (
    options,
  ) => [
    ...new Set((await repo.json("check", "--strict", options)).findings.map(({ check }) => check)),
  ];
  assert.deepEqual(await checks({ env: { STONE_TODAY: "2027-04-17" } }), ["drift"]);
  assert.deepEqual(await checks(late), ["drift", "overdue"]);
});
