import assert from "node:assert/strict";
import { TestRepo } from "./support/repo.ts";

Deno.test("the demo runs the whole loop, says that it is scripted, and leaves no result as evidence", async () => {
  using repo = TestRepo.create({}, { git: false });
  const { output } = await repo.ok("demo", "--dir", ".", { env: { STONE_ROLE: "reviewer" } });
  for (
    const shown of [
      /agent is scripted/,
      /wrote \.claude\/agents\/tester\.md/,
      /^\+Check totals/m,
      /Blocked: tests\/price_test\.sh/,
      /helps/,
      /In your own repo:\s+stone setup/,
    ]
  ) {
    assert.match(output, shown);
  }
  const hook = repo.entry("hook.protect-paths");
  assert.deepEqual([hook.review_by, hook.models_tested], ["2027-11-17", []]);
  assert.equal(repo.has("evals/results"), false);

  const before = repo.snapshot();
  assert.match((await repo.stone("demo", "--dir", ".")).stderr, /not an empty folder/);
  assert.deepEqual(repo.snapshot(), before);
});
