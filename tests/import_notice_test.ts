import assert from "node:assert/strict";
import { TestRepo } from "./support/repo.ts";

Deno.test("setup says once what an import adds to the cost of a run", async () => {
  using repo = TestRepo.create({ "AGENTS.md": "Tabs".repeat(500), "CLAUDE.md": "Be brief.\n" });
  const { stderr } = await repo.ok("setup", "--yes", "--harness", "claude-code,gemini-cli");
  assert.match(stderr, /CLAUDE\.md gets an import of AGENTS\.md, .* about 500 tokens more/);
  assert.doesNotMatch(stderr, /GEMINI\.md gets/);
  assert.doesNotMatch((await repo.ok("render")).stderr, /gets an import/);
});
