import assert from "node:assert/strict";
import { generateSessions } from "../../scripts/bench/_sessions.ts";
import { removeTree } from "../../src/platform/files.ts";
import { TestRepo } from "../support/repo.ts";

const FILES = {
  "CLAUDE.md": "## Testing\n\nRun the tests first.\n\n## Style\n\nBe brief.\n",
  "evals/rule-claude-testing/behaviour.yaml": `component: rule.claude-testing
checks:
  - { name: tests-first, when: { run: git commit }, preceded_by: { run: npm test } }
`,
};

Deno.test("a store that is read on two threads gives the report that one thread gives", async () => {
  using repo = TestRepo.create(FILES);
  generateSessions(repo.env.HOME, repo.root, 25e6);
  await repo.json("usage");
  // The first half is now in the cache, and the rest is too little for a second thread.
  const folder = `${repo.env.HOME}/.claude/projects/${repo.root.replace(/\W/g, "-")}`;
  const first = [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`)
    .map((path) => ({ path, written: Deno.statSync(path).mtime! }));
  const tokens = generateSessions(repo.env.HOME, repo.root, 50e6);
  for (const { path, written } of first) Deno.utimeSync(path, written, written);
  const onOne = await repo.json("usage");
  removeTree(`${repo.env.HOME}/.cache`);

  const onTwo = await repo.json("usage");

  assert.deepEqual(onTwo.tokens, tokens);
  assert.deepEqual(onTwo, onOne);
});
