import assert from "node:assert/strict";
import { parse as parseToml } from "smol-toml";
import { splitFrontMatter } from "../src/markdown/front_matter.ts";
import { parseYaml } from "../src/platform/yaml.ts";
import { ALL_SEVEN, renderedFor } from "./support/harness_run.ts";
import type { TestRepo } from "./support/repo.ts";

const DESCRIPTION = `Use for: "odd" text, # and 'more' \\ é`;
const BODY = `Quote """this""", C:\\new\\table and \${x}.\nEnd with "`;
const OWN = {
  ".cornerstone/components/role.odd.md": `---\npurpose: ${
    JSON.stringify(DESCRIPTION)
  }\nwrites: [docs/]\n---\n\n${BODY}\n`,
  ".cornerstone/components/rule.sql.md":
    '---\npurpose: SQL.\nwhy_not_a_check: Judgment.\npaths: [db/, "**/*.sql"]\n---\n\nName every index.\n',
};

const holding = (repo: TestRepo, text: string): string[] =>
  Object.entries(repo.snapshot())
    .filter(([path, content]) => content.includes(text) && !path.startsWith(".cornerstone/"))
    .map(([path]) => path);

// deno-lint-ignore no-explicit-any
function fields(repo: TestRepo, path: string): any {
  if (path.endsWith(".toml")) return parseToml(repo.read(path));
  if (path.endsWith(".json")) return JSON.parse(repo.read(path));
  const { head, body } = splitFrontMatter(repo.read(path));
  return { ...parseYaml(head!, path).data as object, body };
}

Deno.test("seven harnesses share one copy of a rule, and each gets a role that parses", async () => {
  using repo = await renderedFor(ALL_SEVEN, OWN);
  await repo.ok("check", "--strict");
  assert.deepEqual(holding(repo, "Change only what the task needs"), ["AGENTS.md"]);
  assert.deepEqual(holding(repo, "Name every index"), ["AGENTS.md"]);
  assert.deepEqual(
    holding(repo, "name: root-cause"),
    [".agents", ".claude", ".kiro"].map((folder) => `${folder}/skills/root-cause/SKILL.md`),
  );

  const roles = holding(repo, "Use for: ");
  assert.equal(roles.length, 7);
  for (const path of roles) {
    const role = fields(repo, path);
    assert.equal(role.description, DESCRIPTION, path);
    assert.equal((role.body ?? role.prompt ?? role.developer_instructions).trim(), BODY, path);
  }

  const { notices } = await repo.json("render");
  for (const name of ["Codex", "Gemini CLI", "Cursor", "GitHub Copilot", "Kiro"]) {
    assert.match(notices.join("\n"), new RegExp(`^${name}: .*STONE_ROLE`, "m"));
  }
});

Deno.test("a rule is scoped in each harness's own way where all of them can", async () => {
  using repo = await renderedFor(["claude-code", "cursor", "copilot", "kiro"], OWN);
  assert.equal(holding(repo, "Name every index").length, 4);
  assert.deepEqual(fields(repo, ".claude/rules/sql.md").paths, ["db/**", "**/*.sql"]);
  assert.deepEqual(fields(repo, ".kiro/steering/sql.md").fileMatchPattern, ["db/**", "**/*.sql"]);
  assert.equal(fields(repo, ".github/instructions/sql.instructions.md").applyTo, "db/**,**/*.sql");
  assert.match(repo.read(".cursor/rules/sql.mdc"), /^globs: db\/\*\*,\*\*\/\*\.sql$/m);
});

Deno.test("a repo's own Codex settings keep their meaning", async () => {
  const forms = [
    'model = "m"\n[tui]\ntheme = "x"\n',
    "[features]\nhooks = true\n",
    "features.hooks = true\n",
  ];
  for (const own of forms) {
    using repo = await renderedFor(["codex"], { ".codex/config.toml": own });
    const expected = { features: { omit_skill_descriptions: false }, ...parseToml(own) };
    assert.deepEqual(
      structuredClone(fields(repo, ".codex/config.toml")),
      structuredClone(expected),
    );
  }
});
