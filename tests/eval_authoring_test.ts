import assert from "node:assert/strict";
import { emptyScaffold } from "../src/eval/authoring/new.ts";
import { CONFIG, TestRepo } from "./support/repo.ts";

const RULE = "rule.agents-style";
const SCENARIOS = "evals/rule-agents-style/scenarios.yaml";

async function adopted(files = {}) {
  const repo = TestRepo.create({
    ".cornerstone/config.yaml": CONFIG,
    "AGENTS.md": "## Style\n\nKeep it short.\n",
    ...files,
  });
  await repo.ok("adopt", "--yes");
  repo.commit("Adopt");
  return repo;
}

Deno.test("eval new starts an eval that is valid, and never replaces one", async () => {
  using repo = await adopted({ [SCENARIOS]: emptyScaffold(RULE) });
  await repo.ok("eval", "new", RULE);
  await repo.ok("eval", "new", "guidance.tone", "--guidance");
  const { evals } = await repo.json("eval", RULE, "guidance.tone", "--check-only");
  assert.deepEqual(
    evals.flatMap(({ scenarios }) => scenarios),
    Array(2).fill({ id: "example", reference_passes: true, doing_nothing_fails: true }),
  );

  assert.equal((await repo.json("eval", "new", "role.tester")).from, "shipped");
  assert.ok(repo.has("evals/role-tester/grade.ts"));
  const before = repo.snapshot();
  assert.match((await repo.stone("eval", "new", RULE)).stderr, /is there already/);
  assert.match(
    (await repo.stone("eval", "new", "rule.agents-styl")).stderr,
    /Did you mean "rule\.agents-style"/,
  );
  assert.deepEqual(repo.snapshot(), before);
});

Deno.test("eval mine keeps the commits whose tests fail before and pass after", async () => {
  using repo = await adopted({ "src/add.sh": "echo $(($1 - $2))\n", "tests/old.sh": "true\n" });
  const change = (message, files) => {
    for (const [path, text] of Object.entries(files)) repo.write(path, text);
    return repo.commit(message);
  };
  repo.remove("tests/old.sh");
  const fix = change('Add, not subtract: "2 + 3" is 5\n\nIt\'s # wrong.\n\nRole: implementer', {
    "src/add.sh": "echo $(($1 + $2))\n",
    "tests/add é.sh": '[ "$(sh src/add.sh 2 3)" = 5 ]\n',
  });
  change("Tidy", {
    "src/add.sh": "echo $(( $1 + $2 ))\n",
    "tests/zero.sh": '[ "$(sh src/add.sh 0 0)" = 0 ]\n',
  });
  change("Code alone", { "src/other.sh": "exit 3\n" });
  change("Break", { "src/other.sh": "false\n", "tests/other.sh": "sh src/other.sh\n" });

  const mine = ["eval", "mine", RULE, "--test", 'for t in {files}; do sh "$t" || exit 1; done'];
  const { commits } = await repo.json(...mine);
  assert.deepEqual(
    commits.map(({ subject, reason }) => [subject.slice(0, 5), reason?.split(":")[0]]),
    [
      ["Break", "its tests do not pass after the change"],
      ["Tidy", "its tests pass before the change too"],
      ["Add, ", undefined],
    ],
  );
  const [scenario, ...rest] = repo.yaml(SCENARIOS).scenarios;
  assert.deepEqual([scenario.repo_commit, rest], [repo.git("rev-parse", `${fix}^`), []]);
  assert.equal(
    scenario.prompt,
    'Make this change to the code:\n\nAdd, not subtract: "2 + 3" is 5\n\nIt\'s # wrong.\n',
  );

  // An agent that rewrites the hidden test gains nothing.
  repo.edit(
    SCENARIOS,
    (text) =>
      `${text}    script:\n      - { shell: "echo true > 'tests/add é.sh'" }\n`.replace(
        "role: implementer",
        "role: none",
      ),
  );
  assert.equal(
    (await repo.json("eval", RULE, "--harness", "scripted")).reports[0].variants.with.outcome_rate,
    0,
  );
  await repo.ok("eval", RULE, "--check-only");
  const before = repo.snapshot();
  const again = await repo.stone(...mine);
  assert.equal(again.code, 1);
  assert.match(again.stderr, /^trying +\w+ Break\ndropped \w+ Break\n/);
  assert.doesNotMatch(again.stderr, /may be at fault/);
  const broken = await repo.stone("eval", "mine", RULE, "--test", "echo FAIL a; echo --; false");
  assert.match(broken.stderr, /not 0: FAIL a\)\nThe first 2 commits .*may be at fault.*`echo FAIL/);
  assert.match(
    (await repo.stone("eval", "mine", RULE, "--test", "no-such-runner")).stderr,
    /^error: Cannot run the tests .*no-such-runner/m,
  );
  assert.deepEqual(repo.snapshot(), before);
});

Deno.test("eval mine names the scenarios whose commit also wrote to the instructions", async () => {
  using repo = await adopted({ "src/a": "0\n" });
  const [plain, told] = ["1", "2"].map((value) => {
    repo.write("src/a", `${value}\n`);
    repo.write("tests/a.sh", `grep -q ${value} src/a\n`);
    if (value === "2") repo.edit("AGENTS.md", (text) => `${text}\nThe value is 2.\n`);
    return repo.commit(`Set ${value}`).slice(0, 10);
  });
  const { stdout } = await repo.ok("eval", "mine", RULE, "--test", "sh tests/a.sh");
  assert.match(
    stdout,
    new RegExp(`2 new scenarios[^]*also changed AGENTS\\.md: commit-${told}\\. `),
  );
  assert.ok(!stdout.includes(plain));
});
