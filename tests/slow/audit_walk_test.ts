// Pastes each command that `stone audit` suggests. The agent is a script, and no model.
import assert from "node:assert/strict";
import { PROBES, SORTED, TESTING } from "../support/drafting.ts";
import { fakeHarness } from "../support/eval.ts";
import { TestRepo } from "../support/repo.ts";

const RULES = {
  testing: "## Testing\n\nAlways get a green `npm test` ahead of each commit.\n\n",
  rest: "## Layout\n\nThe code lives in the folder src, and the manual is in docs.\n\n" +
    "## Secrets\n\nNever print the production credentials.\n",
};

/** It answers a draft's questions, and in a trial it tests before it commits, told to or not. */
function installAgent(repo: TestRepo): void {
  const lines = (...rows: object[]): string =>
    rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  const end = (result: string): object => (
    { type: "result", result, total_cost_usd: 0.01, modelUsage: { m: { outputTokens: 9 } } }
  );
  const call = {
    type: "tool_use",
    id: "t",
    name: "Bash",
    input: { command: "npm test && git commit -m x" },
  };
  repo.write("../sorts", lines(end(JSON.stringify(SORTED))));
  repo.write("../probes", lines(end(JSON.stringify(PROBES))));
  repo.write(
    "../trial",
    lines(
      { type: "system", subtype: "init" },
      { type: "assistant", message: { id: "m", content: [call] } },
      {
        type: "user",
        message: { content: [{ type: "tool_result", tool_use_id: "t", content: "ok" }] },
      },
      end("Done"),
    ),
  );
  fakeHarness(
    repo,
    `case $task in
  *"short tasks for that agent"*) cat "$base/probes";;
  *${TESTING}*) cat "$base/sorts";;
  *) cat "$base/trial";;
esac`,
  );
}

Deno.test("the commands that audit suggests lead from no config to the pull request", async () => {
  using repo = TestRepo.create({
    "AGENTS.md": RULES.testing + RULES.rest,
    "CLAUDE.md": "@AGENTS.md\n",
    "src/cart.js": "export function total(items) {\n  return items.length;\n}\n",
    "docs/index.md": "# Shop\n",
  });
  installAgent(repo);
  const stages: string[] = [];
  for (let step; (step = (await repo.json("audit")).steps[0]) && stages.length < 7;) {
    stages.push(step.stage);
    // In a terminal a person would read each draft here.
    const command = step.stage === "accept" ? `${step.command} --yes` : step.command;
    const { code, output } = await repo.run(["sh", "-c", command]);
    assert.equal(code, 0, `${command}\n${output}`);
  }
  assert.deepEqual(stages, ["adopt", "draft", "accept", "quick", "run", "apply"]);
  assert.equal(repo.read("AGENTS.md"), RULES.rest);
  await repo.ok("check");
});
