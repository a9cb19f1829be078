// What a result on a local model is called, and what is refused, with a stand-in for the harness.
import assert from "node:assert/strict";
import { FAKE, fakeHarness, OBEY, RULE, ruleRepo, scenario, starts } from "./support/eval.ts";
import { ModelServer } from "./support/model_server.ts";

Deno.test("a harness that the user has pointed at a local server is not priced or pooled as hosted", async () => {
  using repo = ruleRepo([scenario("a")]);
  await using server = new ModelServer([]);
  fakeHarness(repo, `${OBEY}; finish 0.5`);
  repo.env.ANTHROPIC_BASE_URL = server.url;

  // So far it lists no model, like a gateway to a hosted one.
  const hosted = await repo.json("eval", RULE, ...FAKE);
  server.models.push("tiny");
  const { stdout, stderr } = await repo.ok("eval", RULE, ...FAKE, "--budget", "0.01", "--json");

  const { runs: [run], reports: [report] } = JSON.parse(stdout);
  assert.deepEqual([hosted.runs[0].model, run.model], ["m", `tiny@${server.url}`]);
  assert.match(stderr, /"m" is measured as tiny@http:.*\n[^]*2 trials, no cost/);
  assert.deepEqual([starts(repo).length, report.variants.with.trials], [4, 1]);
  assert.equal(JSON.parse(repo.read(`${run.folder}/run.json`)).spent_usd, 0);
  assert.ok(repo.read(run.result_file).includes(`tiny@${server.url}`));
});

Deno.test("a local model that cannot be used is refused before any trial, and no secret is printed", async () => {
  using repo = ruleRepo([scenario("a")]);
  await using server = new ModelServer([]);
  server.models.push("tiny", "small");
  fakeHarness(repo, "finish 0");
  repo.program("gemini", "true");
  const refusals = {
    [`large@${server.url}`]: /has no such model\n.*tiny, small/,
    [`tiny@${server.url}/other`]: /lists no model \(status 404\)/,
    [`tiny@${server.url.replace("//", "//me:hunter22@")}`]: /no user, password or query/,
    [`tiny@${server.url.replace("http://", "")}`]: /Write it as <model>@<address>/,
    [`gemini-cli:tiny@${server.url}`]: /Cannot point Gemini CLI at/,
  };
  for (const [model, cause] of Object.entries(refusals)) {
    const { code, output } = await repo.stone("eval", RULE, "--model", model);
    assert.match(output, cause);
    assert.ok(code !== 0 && !output.includes("hunter22"));
  }
  assert.deepEqual(starts(repo), []);
});
