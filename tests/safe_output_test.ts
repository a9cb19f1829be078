// What holds for every command: a dry run writes nothing, a failed write leaves nothing, and users'
// text cannot drive the terminal.
import assert from "node:assert/strict";
import { initRecord } from "../src/tasks/init.ts";
import { cutOffAt } from "./support/cut_off.ts";
import { TestRepo } from "./support/repo.ts";

Deno.test("--dry-run is refused where it would be ignored", async () => {
  using repo = await TestRepo.rendered("", { "message.txt": "Subject\n" });
  const before = repo.snapshot();
  const results = await Promise.all([
    "eval --dry-run new rule.scope",
    "eval --dry-run report --save",
    "eval --dry-run rate rule.scope",
    "eval --dry-run calibrate rule.scope",
    "gate --dry-run --prepare-commit-msg message.txt",
  ].map((line) => repo.stone(...line.split(" "), { env: { STONE_ROLE: "tester" } })));
  for (const { code, stderr } of results) {
    assert.match(stderr, /Cannot use --dry-run/);
    assert.equal(code, 2);
  }
  assert.deepEqual(repo.snapshot(), before);
});

Deno.test("control characters in a repo's text are not printed, and --json keeps them", async () => {
  const title = "Style \x1b[2J\x1b]0;x\x07\x9b\u202e";
  using repo = TestRepo.create({ "AGENTS.md": `## ${title}\n\nUse tabs.\n` });
  const adopted = await repo.ok("adopt", "--yes");
  const [{ id, purpose }] = repo.yaml(".cornerstone/manifest.yaml").components;
  assert.ok(purpose.includes(title));
  const [review, json, error] = await Promise.all([
    repo.stone("review", id),
    repo.stone("review", id, "--json"),
    repo.stone("review", title),
  ]);
  assert.match(review.stdout, /Style/);
  for (const { output } of [adopted, review, json, error]) {
    assert.doesNotMatch(output, /[^\P{Cc}\n]|\u202e/u);
  }
  assert.ok(JSON.stringify(JSON.parse(json.stdout)).includes(JSON.stringify(purpose)));
});

Deno.test("setup finishes a task record after a full disk, and after a kill", async () => {
  using repo = TestRepo.create({ "README.md": "A shop.\n" });
  const setup = "setup --yes --owner octocat --harness claude-code --stele";
  const before = repo.snapshot();
  const full = await repo.run(["sh", "-c", `trap '' XFSZ; ulimit -f 0; stone ${setup}`]);
  assert.match(full.stderr, /Cannot write/);
  assert.deepEqual(repo.snapshot(), before);
  assert.equal(repo.has("stele"), false);

  cutOffAt("AGENTS.md", () => initRecord(repo.root));
  assert.ok(repo.has("stele/PROJECT_CONTEXT.md"));
  await repo.ok(...setup.split(" "));
  assert.ok(repo.has("stele/TASKS.md"));
  assert.match(repo.read("AGENTS.md"), /stele:begin/);
});
