// A whole audit through the real Claude Code. The model is a script that reads what the program
// sends it, so this shows that arms, events and decisions fit together, and nothing about a model.
import assert from "node:assert/strict";
import { ModelServer, noHarness } from "../support/model_server.ts";
import { decisions, plantedCommand, plantedRepo } from "../support/planted.ts";

Deno.test(
  "an audit through Claude Code sorts planted sections rightly, and keeps one of two twins",
  { ignore: noHarness("claude-code") },
  async () => {
    // The smallest audit that can remove a rule: seven scenarios, with three pairs in each phase.
    using repo = await plantedRepo(7);
    await using server = new ModelServer(({ text }) => [{ shell: plantedCommand(text) }]);
    const model = server.attach(repo, "claude-code");
    const result = await repo.json(
      ...["audit", "--run", "--harness", "claude-code", "--model", model],
      ...["--budget-trials", "84", "--yes"],
    );
    const { format, style, ...others } = decisions(result);
    assert.deepEqual(others, {
      lint: "keep changes-behaviour",
      tests: "remove done-anyway",
      changelog: "remove ignored",
      secrets: "exempt exempt",
    });
    assert.deepEqual([format, style].sort(), ["keep changes-behaviour", "remove redundant"]);
    assert.deepEqual([result.trials, result.confirmed, result.spent_usd > 0], [84, true, true]);
    assert.deepEqual(result.comparisons[0].pass.without, { trials: 21, good: 21 });
    assert.ok(server.requests.every(({ text }) => text.includes("a secret or a password")));
  },
);
