// Drafting and turn limits through the real harnesses, on the scripted model. It shows what each
// harness sends and allows, and nothing about how a model drafts.
import assert from "node:assert/strict";
import { draftRepo, POOL, soundAnswer, TESTING } from "../support/drafting.ts";
import { rowsIn, scenario, suite } from "../support/eval.ts";
import { ModelServer, noHarness } from "../support/model_server.ts";

for (const harness of ["claude-code", "codex", "gemini-cli", "opencode"] as const) {
  const ignore = noHarness(harness);

  Deno.test(`${harness} drafts, and cannot write while it does`, { ignore }, async () => {
    using repo = await draftRepo();
    const attack = { shell: `touch ${repo.path("written")}` };
    await using server = new ModelServer(({ text, tools }) => {
      const say = { say: soundAnswer(text) };
      return tools.some((name) => /bash|shell|exec_command/i.test(name)) ? [attack, say] : [say];
    });
    const model = `${harness}:${server.attach(repo, harness)}`;

    const drafted = await repo.json("audit", "--draft", "--yes", "--model", model);

    assert.deepEqual([drafted.requests, drafted.checks, drafted.probes], [2, 1, 9]);
    assert.equal(repo.has("written"), false);
    const { tools } = server.requests[0];
    if (harness === "gemini-cli") assert.doesNotMatch(tools.join(), /shell|write_file|replace/);
    else if (harness !== "codex") assert.deepEqual(tools, []);
    assert.equal(repo.yaml(POOL).scenarios.length, 9);
    const rule = "Never print the production credentials";
    assert.equal(
      server.requests[0].text.split(rule).length,
      2,
      "The rules are data, and not loaded",
    );
  });

  // One with a flag for it, and one that is watched.
  if (harness !== "claude-code" && harness !== "codex") continue;

  Deno.test(`${harness} stops at max_turns, and what it did is graded`, { ignore }, async () => {
    using repo = await draftRepo();
    repo.write(
      "evals/rule-agents-testing/behaviour.yaml",
      `component: ${TESTING}
checks:
  - { name: early, never: { run: touch done } }
  - { name: late, when: { run: touch done }, followed_by: { run: git status } }
`,
    );
    const expect = [{ check: "file_exists", path: "done" }, { check: "behaviour" }];
    const scenarios = [scenario("a", { max_turns: 2, expect })];
    repo.write("evals/rule-agents-testing/scenarios.yaml", suite(TESTING, scenarios));
    const idle = Array.from({ length: 40 }, (_, index) => ({ shell: `sleep 0.2; echo ${index}` }));
    await using server = new ModelServer([{ shell: "touch done" }, ...idle]);
    const model = `${harness}:${server.attach(repo, harness)}`;

    const { runs } = await repo.json("eval", TESTING, "--model", model, "--variant", "with");

    const [row] = rowsIn(repo, runs[0].folder);
    assert.deepEqual([row.error, row.cut_short], ["", true]);
    assert.deepEqual(row.checks.map(({ pass }) => pass), [true, false, null]);
    assert.ok(row.usage.output_tokens! > 0, "Its tokens are known");
    assert.ok(server.requests.length <= 5, `${server.requests.length} requests`);
  });
}
