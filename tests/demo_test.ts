import assert from "node:assert/strict";
import { TestRepo } from "./support/repo.ts";

Deno.test("the demo runs the whole loop, says that it is scripted, and leaves no result as evidence", async () => {
  using repo = TestRepo.create({}, { git: false });
  const { output } = await repo.ok("demo", "--dir", ".", { env: { STONE_ROLE: "reviewer" } });
  for (
    const shown of [
      /agent is scripted/,
      /Scripted: You can remove 2 of 3 components/,
      /Keep \(1\)\s+rule\.claude-lint/,
      /wrote \.claude\/agents\/tester\.md/,
      /^\+Check totals/m,
      /Blocked: tests\/price_test\.sh/,
      /helps/,
      /In your own repo:\s+stone audit/,
    ]
  ) {
    assert.match(output, shown);
  }
  const hook = repo.entry("hook.protect-paths");
  assert.deepEqual([hook.review_by, hook.models_tested], ["2027-11-17", []]);
  assert.equal(repo.has("evals/results"), false);

  // The page is of the audit's texts, although the repo's have changed since.
  repo.write("CLAUDE.md", repo.read("CLAUDE.md").replace("mend what it reports", "<b>go</b>"));
  await repo.ok("audit", "--html", "page.html");
  const parts = [
    " · with no sandbox",
    "You can remove 2 of 3 components",
    "<h2>Remove</h2>",
    "in the past tense",
    "<h2>Keep</h2>",
    "mend what it reports",
    "not followed without it",
    "<h2>Tasks and trials</h2>",
    "Add a fee of 250 cents for gift wrapping.",
    "Ran <code>sh lint.sh</code>",
    "+echo 250",
  ];
  const page = repo.read("page.html");
  parts.reduce((from, part) => {
    assert.ok(page.includes(part, from), part);
    return page.indexOf(part, from);
  }, 0);
  assert.match((await repo.stone("audit", "--html", "CLAUDE.md")).stderr, /that file is not HTML/);

  const before = repo.snapshot();
  assert.match((await repo.stone("demo", "--dir", ".")).stderr, /not an empty folder/);
  assert.deepEqual(repo.snapshot(), before);
});
