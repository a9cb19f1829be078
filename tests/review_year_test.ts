// A year in one repo. The evals really run, on a shell script that stands in for the harness.
import assert from "node:assert/strict";
import { TestRepo } from "./support/repo.ts";

const CONFIG = ".cornerstone/config.yaml";
const PROFILE = ".cornerstone/models/ours.yaml";
const [CENTS, TONE] = ["rule.cents", "rule.agents-tone"];

const scenarios = (component: string): string =>
  `component: ${component}\nrole: none\nscenarios:\n` +
  [1, 2, 3].map((number) =>
    `  - { id: S${number}, fixture: shop, prompt: ${component}, expect: [{ check: file_exists, path: done }] }\n`
  ).join("");

const FILES = {
  [CONFIG]: `framework_version: 2.0.0
harness: claude-code
model_profile: ours
profiles: [single-ticket]
owners: { default: team-web }
models: { default: model-a }
components: { "*": off, rule.cents: on }
`,
  [PROFILE]: "harness: claude-code\nmodels: [model-a, model-b]\n",
  ".cornerstone/adapters/claude-code/eval.yaml":
    "run: { with: [agent, $prompt], without: [agent, $prompt] }\noutput: { report: text, cost_usd: cost }\n",
  ".cornerstone/components/rule.cents.md":
    "---\npurpose: Keep prices exact.\nwhy_not_a_check: It needs judgment.\n---\nPrices are whole cents.\n",
  "AGENTS.md": "## Tone\n\nWrite in verse.\n",
  "evals/rule-cents/scenarios.yaml": scenarios(CENTS),
  "evals/rule-cents/shop/README.md": "A shop\n",
  "evals/rule-agents-tone/scenarios.yaml": scenarios(TONE),
  "evals/rule-agents-tone/shop/README.md": "A shop\n",
};

/** It does its task with the rule on cents, and fails it with the one on tone. */
function installAgent(repo: TestRepo, version: string, needs = "whole cents"): void {
  repo.program(
    "agent",
    `case "$1" in
  --version) echo "agent ${version}"; exit ;;
  ${CENTS}) grep -qs "${needs}" AGENTS.md && touch done ;;
  ${TONE}) grep -qs verse AGENTS.md || touch done ;;
esac
echo '{"text": "Finished", "cost": 0.01}'`,
  );
}

Deno.test("a year fires and clears each trigger, keeps one rule, and removes and restores one", async () => {
  using repo = TestRepo.create(FILES);
  const on = (day: string) => repo.env.STONE_TODAY = day;
  const isDue = async (...expected: string[]) => {
    const { due } = await repo.json("review");
    const found = due.flatMap(({ id, triggers }: { id: string; triggers: { trigger: string }[] }) =>
      triggers.map(({ trigger }) => `${id} ${trigger}`)
    );
    assert.deepEqual(found.sort(), expected.sort());
    return due;
  };
  const follow = (next: string) => repo.run(["sh", "-c", next]);
  const runDue = async () =>
    (await repo.json("eval", "--due")).reports
      .map(({ component, model, verdict }: Record<string, string>) =>
        `${component} ${model} ${verdict}`
      ).sort();
  installAgent(repo, "0.4.0");

  on("2027-01-04");
  await repo.ok("render");
  await repo.ok("adopt", "--yes");
  await isDue(`${CENTS} never-evaluated`, `${TONE} never-evaluated`);
  assert.deepEqual(await runDue(), [`${TONE} model-a harms`, `${CENTS} model-a helps`]);
  await isDue();

  on("2027-02-01");
  const agents = repo.read("AGENTS.md");
  assert.equal((await repo.json("review", TONE, "--apply")).decision, "remove");
  await repo.ok("render");
  assert.doesNotMatch(repo.read("AGENTS.md"), /verse/);

  on("2027-03-01");
  repo.edit(CONFIG, (text) => text.replace("model-a", "model-b"));
  await follow((await isDue(`${CENTS} model-changed`))[0].triggers[0].next);

  on("2027-04-01");
  repo.edit(PROFILE, (text) => text.replace("model-b", "model-b, model-c"));
  await isDue(
    "adapter-refresh model-profile",
    "adapter-refresh new-model",
    `${CENTS} model-profile`,
  );
  assert.deepEqual(await runDue(), [`${CENTS} model-b helps`]);
  await isDue("adapter-refresh new-model");
  await repo.ok("review", "adapter-refresh", "--apply");

  on("2027-05-03");
  installAgent(repo, "0.4.9");
  await isDue("specs spec-rules");
  await repo.ok("spec", "review", "--stop", "--reason", "The shop writes no plans");
  installAgent(repo, "0.5.0");
  await follow((await isDue(`${CENTS} harness-version`))[0].triggers[0].next);

  on("2027-06-01");
  repo.edit("AGENTS.md", (text) => text.replace("whole cents", "pennies"));
  await follow((await isDue(`${CENTS} drift`))[0].triggers[0].next);
  await isDue(`${CENTS} edited`);
  assert.deepEqual(await runDue(), [`${CENTS} model-b inconclusive`]);
  await isDue();
  on("2027-06-02");
  assert.equal((await repo.stone("eval", CENTS)).code, 1);
  await isDue(`${CENTS} failed-twice`);

  on("2027-07-05");
  await repo.ok("render", "--discard", CENTS);
  // The first text is back, and so are its results.
  await isDue(`${CENTS} failed-twice`, `${CENTS} date`);
  const kept = await repo.json("review", CENTS, "--run", "--apply");
  assert.deepEqual([kept.decision, kept.basis, kept.review_by], ["keep", "result", "2028-01-05"]);

  on("2027-10-01");
  await repo.ok("review", TONE, "--restore");
  assert.equal(repo.read("AGENTS.md"), agents);
  await isDue(`${TONE} model-changed`);
  await repo.ok("review", TONE, "--apply", "--keep", "--reason", "The shop likes verse");

  on("2028-01-05");
  await isDue();
  await repo.ok("check", "--strict");
  on("2028-01-06");
  await isDue(`${CENTS} date`);
  const { results: [{ transcripts }] } = await repo.json("review", CENTS, "--run");
  assert.equal(transcripts.length, 3);
  assert.deepEqual([transcripts[0].passed.variant, transcripts[0].failed.failure], [
    "with",
    "file_exists done",
  ]);
  assert.match(transcripts[0].passed.transcript, /20270503-/);
  assert.match(repo.read(transcripts[0].failed.transcript), /Finished/);
  assert.deepEqual(
    repo.entry(TONE).reviews.map(({ date, decision }: Record<string, string>) =>
      `${date} ${decision}`
    ),
    ["2027-02-01 remove", "2027-10-01 restore", "2027-10-01 keep"],
  );
});
