// Ends of a trial that look alike in a harness's output, and must be counted apart.
import assert from "node:assert/strict";
import { FAKE, fakeHarness, rowsIn, RULE, ruleRepo, scenario } from "./support/eval.ts";

Deno.test("the turn limit is a failure that costs what it cost, and provider settings reach the harness", async () => {
  using repo = ruleRepo([scenario("a")]);
  const provider = { modelOverrides: { m: "team-m" }, gcpAuthRefresh: "true" };
  repo.write("../home/.claude/settings.json", JSON.stringify({ ...provider, outputStyle: "Mine" }));
  const end = { type: "result", subtype: "error_max_turns", is_error: true, total_cost_usd: 0.01 };
  fakeHarness(
    repo,
    `cp ../home/.claude/settings.json "$base/kept"; echo '${JSON.stringify(end)}'; exit 1`,
  );

  const { runs: [run] } = await repo.json("eval", RULE, ...FAKE, "--jobs", "1", "--budget", "3");

  assert.deepEqual(rowsIn(repo, run.folder).map((row) => row.error_kind), ["limit", "limit"]);
  assert.equal(JSON.parse(repo.read(`${run.folder}/run.json`)).spent_usd, 0.02);
  const { autoMemoryDirectory, ...kept } = JSON.parse(repo.read("../kept"));
  assert.deepEqual(kept, provider);
  assert.match(autoMemoryDirectory, /\/work-\w+\/home\//);
});

Deno.test("a sandbox that cannot start stops the run and measures nothing, unlike a command that names it", async () => {
  using repo = ruleRepo([scenario("a")]);
  const play = async (aggregated_output: string) => {
    const item = { type: "command_execution", aggregated_output, exit_code: 1, status: "failed" };
    const events = [{ type: "item.completed", item }, {
      type: "turn.completed",
      usage: { output_tokens: 4 },
    }];
    repo.program(
      "codex",
      `cat <<'END'\n${events.map((event) => JSON.stringify(event)).join("\n")}\nEND`,
    );
    const { runs: [run] } = await repo.json("eval", RULE, "--model", "codex:m", "--jobs", "1");
    return { ...run, rows: rowsIn(repo, run.folder) };
  };
  const cause = "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted";

  const broken = await play(`${cause}\n`);
  assert.deepEqual(broken.rows.map((row) => [row.error_kind, row.sandbox_failure]), [[
    "harness",
    true,
  ]]);
  assert.ok(broken.rows[0].error.includes(`cannot start its sandbox: ${cause}`));
  assert.ok(broken.stopped && !broken.result_file);

  const quoted = await play(`Test 3 failed:\n${cause}\n`);
  assert.deepEqual(quoted.rows.map((row) => row.error), ["", ""]);
});

Deno.test("a run of 2.0.0 whose trials had a workflow that was never installed is not resumed", async () => {
  using repo = ruleRepo([scenario("a")]);
  fakeHarness(repo, "finish 0");
  const { runs: [{ folder }] } = await repo.json("eval", RULE, ...FAKE, "--variant", "with");
  repo.edit(
    `${folder}/run.json`,
    (text) =>
      JSON.stringify({ ...JSON.parse(text), workspaces: undefined, cells: { "a with": "other" } }),
  );

  const { code, stderr } = await repo.stone("eval", RULE, "--resume", "--trials", "2");

  assert.equal(code, 2);
  assert.match(stderr, /another release of stone began it/);
  assert.equal((await repo.json("eval", "report", folder)).reports[0].variants.with.trials, 1);
});
