import assert from "node:assert/strict";
import { BODY, CONFIG_PATH, FILES, gate, startBranch } from "./support/gate.ts";
import { TestRepo } from "./support/repo.ts";

Deno.test("setup and the gate name the files that git ignores, and a command that adds them", async () => {
  using repo = TestRepo.create({ ...FILES, ".gitignore": "/.claude\n" });
  startBranch(repo, "set-up");
  const { stderr } = await repo.ok("setup", "--yes", "--harness", "claude-code");
  const [, command] = /Git ignores \d+ files .* run `(git add -f .*)`/.exec(stderr)!;
  repo.commit("Set up stone");

  const { findings } = await gate(repo, "--only", "manifest,drift");
  assert.deepEqual([...new Set(findings.map(({ check }) => check))], ["manifest", "drift"]);
  for (const { hint } of findings) assert.match(hint!, /^Git ignores it: .*git add -f \.claude\//);

  await repo.run(["sh", "-c", command]);
  repo.commit("Add the ignored files");
  assert.deepEqual((await gate(repo, "--only", "manifest,drift")).errors, []);

  repo.edit(CONFIG_PATH, (text) => text.replace("[single-ticket]", "[single-ticket, debugging]"));
  assert.match((await repo.ok("render")).stderr, /`git add -f .claude\/agents\/investigator.md`/);
});

Deno.test("a failure that is not the change's own gets its next step", async () => {
  using repo = await TestRepo.rendered(
    "commands: { install: 'true', lint: no-such-linter, typecheck: exit 3, test_unit: exit 4 }\n",
    FILES,
  );
  startBranch(repo, "mend");
  repo.edit(CONFIG_PATH, (text) => text.replace("exit 3", "exit 0"));
  repo.commit("Mend the type check");
  const hints = async (...args: string[]) =>
    (await gate(repo, ...args)).findings.filter(({ level }) => level === "error")
      .map(({ hint }) => hint);

  const [lint, types, tests] = await hints("--only", "lint,types,unit-tests");
  assert.equal(lint, "If a dependency is missing, run `true` and try again");
  assert.match(types!, /^This is the base's command/);
  assert.equal(tests, undefined);
  assert.deepEqual(await hints("--only", "lint", "--with-install"), [undefined]);

  const before = BODY.slice(0, BODY.indexOf("## Review findings"));
  repo.write("../body.md", `${before}## Review findings\nTODO(What)\n## Confidence\nNone\n`);
  assert.deepEqual(await hints("--only", "evidence", "--body", "../body.md"), [
    "Replace its line TODO(…)",
    'Fill it in: "None" is no answer here',
  ]);
});
