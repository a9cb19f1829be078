import assert from "node:assert/strict";
import { join } from "node:path";
import { CONFIG, noSharedData, SHARED_DATA, TestRepo } from "./support/repo.ts";

const ALL_HARNESSES = "claude-code,codex,gemini-cli,opencode,cursor,copilot,kiro";
const STYLE = "Name each exported function for what it returns, and keep every file to one job.";
const hook = (command) => ({ matcher: "Edit", hooks: [{ type: "command", command }] });
const FILES = {
  ".cornerstone/config.yaml": CONFIG,
  ".gitignore": "dist/\n",
  "package.json": '{"scripts": {"test": "node --test"}}',
  "src/app.js": "",
  "scripts/format.sh": "",
  "AGENTS.md":
    `# Shop\r\n\r\n## Testing\r\n\r\nRun \`npm run test\`, then \`npm run e2e\`.\r\n\r\n### Detail\r\n\r\n\`\`\`md\r\n## Not a heading\r\n\`\`\`\r\n\r\n## Style\r\n\r\n${STYLE}\r\nSee \`src/app.js\`, \`src/old.js\` and \`dist/app.js\`.\r\n\r\n<!-- OTHER TOOL START -->\r\n## Theirs\r\n\r\nText.\r\n<!-- OTHER TOOL END -->\r\n`,
  "web/AGENTS.md": `## Style\n\n${STYLE}\n`,
  "tests/fixtures/AGENTS.md": "Test data.\n",
  ".claude/rules/sql.md": "---\npaths: [db/**]\n---\nUse placeholders.\n",
  ".claude/agents/planner.md":
    "---\nname: planner\ndescription: Plans: with care. More.\n---\nPlan.\n",
  ".claude/skills/deploy/SKILL.md":
    "---\nname: deploy\ndescription: >\n  Ship a\n  release.\n---\nSteps.\n",
  ".claude/skills/deploy/run.sh": "true\n",
  ".claude/settings.json": JSON.stringify(
    { hooks: { PostToolUse: [hook("scripts/format.sh --changed"), hook("scripts/gone.sh")] } },
    null,
    2,
  ),
};

function theirs(repo) {
  return Object.fromEntries(
    Object.entries(repo.snapshot()).filter(([path]) => !/^(?:\.cornerstone|evals)\//.test(path)),
  );
}

Deno.test("adopt registers the repo's own components, changes no byte, and points out what is dead", async () => {
  using repo = TestRepo.create(FILES);
  await repo.ok("render");
  const before = theirs(repo);
  const refused = await repo.stone("adopt");
  assert.deepEqual([refused.code, /--yes/.test(refused.stderr)], [2, true]);
  await repo.ok("adopt", "--dry-run");
  assert.equal(repo.has("evals"), false);

  await repo.ok("adopt", "rule.sql", "--owner", "team-db");
  const { components, findings } = await repo.json("adopt", "--yes");
  assert.deepEqual(components.map(({ id, state }) => `${id} ${state}`).sort(), [
    "hook.post-tool-use-format adopted",
    "hook.post-tool-use-gone adopted",
    "role.repo-planner adopted",
    "rule.agents-style adopted",
    "rule.agents-testing adopted",
    "rule.sql tracked",
    "rule.web-agents-style adopted",
    "skill.deploy adopted",
  ]);
  assert.deepEqual(findings.map(({ path, line, check }) => `${path}:${line} ${check}`).sort(), [
    ".claude/settings.json:13 dead-path",
    "AGENTS.md:16 dead-path",
    "AGENTS.md:5 dead-command",
    "web/AGENTS.md:1 duplicate",
  ]);
  const skill = repo.entry("skill.deploy");
  assert.deepEqual(
    [skill.source, skill.owner, skill.review_by, skill.purpose, skill.files.length],
    ["repo", "team-web", "2027-04-17", "Ship a release.", 2],
  );
  assert.equal(repo.entry("rule.sql").owner, "team-db");
  assert.equal(repo.has("evals"), false);
  assert.deepEqual(theirs(repo), before);
  await repo.ok("check", "--strict");

  const listed = Object.fromEntries(
    (await repo.json("list")).components.map((row) => [row.id, row]),
  );
  assert.deepEqual(
    [listed["rule.agents-style"].has_scenarios, listed["role.tester"].has_scenarios],
    [false, true],
  );
  assert.deepEqual([
    listed["rule.sql"].tokens.always,
    listed["rule.web-agents-style"].tokens.always,
    listed["rule.agents-style"].tokens.always,
  ], [0, 0, 36]);
  assert.match((await repo.ok("list")).stdout, /skill\.deploy .* no scenarios/);
});

Deno.test("adopted text stays the user's to edit, rename and delete", async () => {
  using repo = TestRepo.create(FILES);
  await repo.ok("render");
  await repo.ok("adopt", "--yes");
  repo.edit(
    "AGENTS.md",
    (text) => text.replace("## Style", "## Code style").replace("npm run e2e", "npm run lint"),
  );
  repo.edit(".claude/settings.json", (text) => text.replace("--changed", "--staged"));
  await repo.ok("check", "--strict");
  assert.deepEqual([
    ...new Set((await repo.json("adopt", "--yes")).components.map(({ state }) => state)),
  ], ["tracked"]);
  assert.equal(repo.entry("rule.agents-style").locator.section, "Code style");

  repo.git("mv", "web/AGENTS.md", "web/CLAUDE.md");
  await repo.ok("adopt", "--yes");
  assert.deepEqual(repo.entry("rule.web-agents-style").files, ["web/CLAUDE.md"]);
  repo.git("mv", "web/CLAUDE.md", "web/AGENTS.md");
  await repo.ok("adopt", "--yes");

  repo.write("web/AGENTS.md", "## Other\n\nNew text.\n");
  assert.match(
    (await repo.stone("check")).stdout,
    /rule\.web-agents-style is no longer in "web\/AGENTS\.md"/,
  );
  assert.deepEqual((await repo.json("adopt", "--prune")).forgotten, ["rule.web-agents-style"]);
  await repo.ok("check");
});

for (const name of ["superpowers", "backlog-md", "rulesync", "uv"]) {
  Deno.test(`${name}: adopted, rendered for seven harnesses, and given back byte for byte`, {
    ignore: noSharedData,
  }, async () => {
    using repo = TestRepo.create();
    await repo.run(["tar", "-xzf", join(SHARED_DATA, `real-repos/${name}.tar.gz`)]);
    repo.commit("Start");
    const before = theirs(repo);
    assert.ok((await repo.json("adopt", "--yes")).components.length >= 4);
    assert.deepEqual(theirs(repo), before);
    await repo.ok("check");
    await repo.ok("setup", "--yes", "--harness", ALL_HARNESSES);
    await repo.ok("list");
    await repo.ok("check", "--strict");
    assert.equal(repo.entry("role.tester").files.length, 7);
    assert.deepEqual(
      (await repo.json("adopt", "--dry-run")).components.filter(({ state }) => state !== "tracked"),
      [],
    );

    await repo.ok("adopt", "--forget", "--yes");
    repo.edit(".cornerstone/config.yaml", (text) => `${text}\ncomponents: {"*": off}\n`);
    await repo.ok("render");
    assert.deepEqual(repo.yaml(".cornerstone/manifest.yaml").components, []);
    assert.deepEqual(theirs(repo), before);
  });
}
