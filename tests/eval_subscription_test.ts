// Usage limits, an empty balance, and budgets that are not money, with a stand-in for the harness.
import assert from "node:assert/strict";
import { FAKE, fakeHarness, rowsIn, RULE, ruleRepo, scenario, starts } from "./support/eval.ts";

/** `limit <seconds from now>` ends as Claude Code does at a subscription's limit. */
const LIMIT = `limit() {
  echo '{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":'$(($(date +%s) + $1))'}}'
  echo '{"type":"result","is_error":true,"total_cost_usd":0.5,"modelUsage":{"m":{"outputTokens":9}},"result":"You’ve hit your limit"}'
  exit 1
}`;
const ONE_JOB = [...FAKE, "--jobs", "1", "--retries", "0"];

Deno.test("a usage limit in mid-trial pauses the run, and the trial is played again", async () => {
  using repo = ruleRepo([scenario("a")]);
  fakeHarness(repo, `${LIMIT}\ntouch done; [ $n = 2 ] && limit 1; finish 0.25`);

  const { stdout, stderr } = await repo.ok("eval", RULE, ...ONE_JOB, "--json");

  const { runs: [{ folder, result_file }] } = JSON.parse(stdout);
  assert.match(stderr, /paused until \d\d:\d\d.*: the usage limit is reached \(You’ve hit your/);
  assert.deepEqual(rowsIn(repo, folder).map(({ error, retries }) => [error, retries]), [
    ["", 0],
    ["", 0],
  ]);
  assert.ok(result_file);
  assert.equal(JSON.parse(repo.read(`${folder}/run.json`)).spent_usd, 1);
});

Deno.test("a distant limit and an empty balance stop the run at once, with no row, ready to resume", async () => {
  using repo = ruleRepo([scenario("a"), scenario("b")]);
  fakeHarness(
    repo,
    `${LIMIT}\n[ $n = 2 ] && limit 259200; [ $n = 4 ] && refuse 402; touch done; finish 0`,
  );

  const limited = await repo.stone("eval", RULE, ...FAKE, "--jobs", "1", "--json");
  const { runs: [{ folder, stopped }] } = JSON.parse(limited.stdout);
  assert.deepEqual([limited.code, stopped.reason], [2, "usage-limit"]);
  assert.equal(Math.round((Date.parse(stopped.resets_at) - Date.now()) / 86_400_000), 3);
  assert.match(limited.stderr, /lifts at \d\d:\d\d on \d{4}-.*eval\.max_wait/);

  const empty = await repo.stone("eval", "--resume");
  assert.equal(empty.code, 1);
  assert.match(empty.stderr, /stopped: The account has no credit left.*\n.*Add credit/);
  assert.deepEqual([starts(repo).length, rowsIn(repo, folder).length], [4, 2]);

  await repo.ok("eval", "--resume");
  assert.deepEqual(rowsIn(repo, folder).map(({ error }) => error), ["", "", "", ""]);
});

Deno.test("budgets in trials and tokens stop a run, and count what it spent before a resume", async () => {
  using repo = ruleRepo([scenario("a"), scenario("b"), scenario("c")], "budget_trials: 2");
  fakeHarness(repo, "touch done; finish 0");

  const first = await repo.stone("eval", RULE, ...FAKE);
  assert.equal(first.code, 2);
  assert.match(first.stderr, /Budget: 2 trials, so the run will probably stop early/);
  assert.match(first.stderr, /budget of 2 trials is spent\n.*--resume --budget-trials <a larger/);
  assert.equal(starts(repo).length, 2);

  // Each trial takes 9 tokens.
  const more = ["eval", "--resume", "--budget-trials", "6", "--budget-tokens"];
  const second = await repo.stone(...more, "40");
  assert.match(second.stderr, /36 of the budget of 40 tokens are spent.*\n.*--budget-tokens <a/);
  assert.equal(starts(repo).length, 4);
  await repo.ok(...more, "1.5k");
  assert.equal(starts(repo).length, 6);

  assert.match((await repo.stone(...more, "lots")).stderr, /such as 80000, 500k or 20M/);
  repo.program("kiro-cli", "true");
  const blind = await repo.stone("eval", RULE, "--model", "kiro:m", "--budget-tokens", "1M");
  assert.match(blind.stderr, /budget of tokens: kiro reports none/);
});
