import assert from "node:assert/strict";
import { copyTree } from "../src/eval/workspace/copy.ts";
import { listFolder } from "../src/platform/files.ts";
import { globMatcher } from "../src/platform/glob.ts";
import { FAKE, RUNS, starts } from "./support/eval.ts";
import { decisions, plantedHarness, plantedRepo } from "./support/planted.ts";
import { tool } from "./support/tools.ts";

const WORKFLOW = ".github/workflows/cornerstone-audit.yml";

async function workflowRepo() {
  const repo = await plantedRepo(7, `ci: {install: "true", secrets: [MODEL_KEY], shards: 2}`);
  repo.edit(".cornerstone/config.yaml", (text) => text.replace(": off", ": off, ci-job.audit: on"));
  await repo.ok("render");
  repo.commit("Render");
  return repo;
}

Deno.test("the workflow's steps play each phase in shards, hand the trials on, and merge them", async () => {
  using repo = await workflowRepo();
  plantedHarness(repo, 0.25);
  const { jobs } = repo.yaml(WORKFLOW);
  const context = { "inputs.options": `${FAKE.join(" ")} --sandbox off`, "inputs.budget": "40" };

  /** On a machine of its own: it has only the run folders that it downloads. */
  async function play(job: string, shard = 0) {
    if (repo.has(RUNS)) repo.remove(RUNS);
    const values = { ...context, "github.job": job, "matrix.shard": shard };
    const fill = (text) => text.replace(/\$\{\{ (.*?) \}\}/g, (_, name) => values[name] ?? "");
    for (const { uses = "", with: given, name = "", run, env } of jobs[job].steps) {
      if (uses.includes("download")) {
        for (const one of listFolder(repo.path("../store")).filter(globMatcher(given.pattern))) {
          copyTree(repo.path(`../store/${one}`), repo.path(given.path));
        }
      } else if (uses.includes("upload") && shard) {
        const paths = listFolder(repo.path(RUNS))
          .filter((folder) => globMatcher(fill(given.path))(`${RUNS}/${folder}`));
        assert.equal(paths.length, 1);
        const to = `../store/${fill(given.name)}/${paths[0]}`;
        copyTree(repo.path(`${RUNS}/${paths[0]}`), repo.path(to));
      } else if (run && !name.startsWith("Install")) {
        const own = Object.entries(env).map(([key, value]) => [key, fill(value)]);
        const { code, output } = await repo.run(["bash", "-eo", "pipefail", "-c", run], {
          env: {
            RUNNER_TEMP: repo.path("../runner"),
            GITHUB_STEP_SUMMARY: "../summary",
            ...Object.fromEntries(own),
          },
        });
        assert.equal(code, 0, output);
        assert.match(output, shard ? /Budget: \$20\.00/ : /Budget: \$40\.00/);
      }
    }
  }

  const played = [];
  for (const job of ["screen", "confirm", "confirm-again"]) {
    for (const shard of [1, 2]) {
      await play(job, shard);
      played.push(starts(repo).length);
    }
  }
  assert.deepEqual([played, repo.has("evals/audit/results")], [[28, 56, 84, 112, 112, 112], false]);
  await play("merge");
  assert.match(repo.read("../summary"), /You can remove 3 of 5 components[^]*stone audit --apply/);
  const [file] = listFolder(repo.path("../runner/merged/evals/audit/results"));
  const result = JSON.parse(repo.read(`evals/audit/results/${file}`));
  assert.deepEqual(
    [result.trials, result.spent_usd, result.confirmed, starts(repo).length],
    [112, 28, true, 112],
  );
  const { lint, tests, changelog } = decisions(result);
  assert.deepEqual(
    [lint, tests, changelog],
    ["keep changes-behaviour", "remove done-anyway", "remove ignored"],
  );
  const merged = listFolder(repo.path(`../runner/merged/${result.folder}`));
  assert.equal(merged.filter((name) => name.endsWith(".out")).length, 112);
});

Deno.test(
  "actionlint accepts the audit's workflow",
  { ignore: !tool("actionlint") || !tool("shellcheck") },
  async () => {
    using repo = await workflowRepo();
    const lint = [tool("actionlint")!, "-shellcheck", tool("shellcheck")!, WORKFLOW];
    const { code, output } = await repo.run(lint);
    assert.equal(code, 0, output);
  },
);
