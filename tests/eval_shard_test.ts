import assert from "node:assert/strict";
import { copyTree } from "../src/eval/workspace/copy.ts";
import { listFolder } from "../src/platform/files.ts";
import { FAKE, fakeHarness, OBEY, RULE, ruleRepo, RUNS, scenario, starts } from "./support/eval.ts";
import { tool } from "./support/tools.ts";

const WORKFLOW = ".github/workflows/cornerstone-evals.yml";
const CI =
  `ci: {install: "npm install -g 'a: b' # \\"c\\"", secrets: [MODEL_KEY], shards: 3, trials: 2, budget: 30}`;

async function workflowRepo() {
  const repo = ruleRepo(["a", "b", "easy", "hard"].map((id) => scenario(id)), CI);
  await repo.ok("render");
  assert.equal(repo.has(WORKFLOW), false);
  repo.edit(".cornerstone/config.yaml", (text) => `${text}components: {ci-job.evals: on}\n`);
  await repo.ok("render");
  repo.commit("Render");
  return repo;
}

/** Time differs from run to run. */
function timeless(report) {
  const text = JSON.stringify(
    report,
    (key, value) => /seconds|date|notes|^results$/.test(key) ? undefined : value,
  );
  return JSON.parse(text);
}

Deno.test("the workflow's own steps play the shards, and merged they equal one whole run", async () => {
  using repo = await workflowRepo();
  fakeHarness(repo, `case $task in *easy) touch done;; *hard) ;; *) ${OBEY};; esac; finish 0.25`);
  const { jobs } = repo.yaml(WORKFLOW);
  const step = (job, name, env) =>
    repo.run([
      "bash",
      "-eo",
      "pipefail",
      "-c",
      jobs[job].steps.find((item) => item.name === name).run,
    ], {
      env: {
        RUNNER_TEMP: repo.path("../runner"),
        GITHUB_OUTPUT: "../output",
        GITHUB_STEP_SUMMARY: "../summary",
        ...env,
      },
    });
  const play = (shard, COMPONENTS = [RULE, ...FAKE].join(" ")) =>
    step("play", "Play this shard's trials", { COMPONENTS, TRIALS: "2", SHARD: `${shard}/3` });
  assert.equal(
    jobs.play.steps.find(({ name }) => name === "Install the harness").run,
    `npm install -g 'a: b' # "c"`,
  );
  assert.equal(repo.read(WORKFLOW).match(/secrets\./g)!.length, 1);
  repo.write("../runner/.keep", "");

  await step("plan", "List the shards", {});
  for (const shard of JSON.parse(repo.read("../output").replace("shards=", ""))) {
    const { code, stderr } = await play(shard);
    assert.deepEqual([code, /Budget: \$10\.00/.test(stderr)], [0, true], stderr);
    copyTree(repo.path(RUNS), repo.path(`../runner/shards/eval-shard-${shard}`));
    repo.remove(RUNS);
  }
  assert.deepEqual([starts(repo).length, repo.has("evals/results")], [16, false]);
  assert.equal((await play(1, "rule.unknown")).code, 1);

  const merge = await step("merge", "Merge the shards", { PLAYED: "success" });
  assert.equal(merge.code, 0, merge.output);
  assert.match(repo.read("../summary"), /75% \(6\/8\)/);
  assert.ok(repo.has("../runner/merged/report.html"));
  assert.equal(listFolder(repo.path("../runner/merged/evals/results")).length, 2);

  const merged = await repo.json("eval", "report", "../runner/shards");
  // Otherwise the whole run would be pooled with the shards.
  repo.remove("evals/results");
  const whole = await repo.json("eval", RULE, ...FAKE, "--trials", "2");
  assert.deepEqual(timeless(merged.reports), timeless(whole.reports));
});

Deno.test(
  "actionlint accepts the workflow",
  { ignore: !tool("actionlint") || !tool("shellcheck") },
  async () => {
    using repo = await workflowRepo();
    const { code, output } = await repo.run([
      tool("actionlint")!,
      "-shellcheck",
      tool("shellcheck")!,
      WORKFLOW,
    ]);
    assert.equal(code, 0, output);
  },
);
