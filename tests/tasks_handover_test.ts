// A step outlives the real program that opened it, and reaches another. The model is a script.
import assert from "node:assert/strict";
import { renderedFor, startHarness, welcome } from "./support/harness_run.ts";
import { HARNESSES, ModelServer, noHarness } from "./support/model_server.ts";

const ignore = noHarness("claude-code") || noHarness("codex");

Deno.test("a step opened under Claude Code, which is killed, is in Codex's first request", {
  ignore,
}, async () => {
  using repo = await renderedFor(["claude-code", "codex"]);
  await repo.ok("task", "init");
  repo.commit("Keep task state");
  await using server = new ModelServer([]);
  await welcome(repo, server, "claude-code");
  await welcome(repo, server, "codex");

  const work = [
    { shell: 'stone task new "Paginate the list" --start' },
    {
      shell:
        'stone task step open "Use a cursor" --intent "Replace OFFSET" --files src/cursor.js,src/list.js --done-when "No row repeats"',
    },
    { write: repo.path("src/cursor.js"), content: "// Half of it\n" },
  ];
  const first = repo.spawn([
    ...["claude", "-p", "Go", "--model", HARNESSES["claude-code"].model],
    ...["--permission-mode", "acceptEdits", "--allowedTools", "Bash"],
  ]);
  server.script = ({ results }) => {
    if (results.length === work.length) first.kill("SIGKILL");
    return work;
  };
  assert.equal((await first.output()).signal, "SIGKILL");

  const seen = server.requests.length;
  // Its login shell sets its own PATH.
  server.script = [{ shell: '../bin/stone task step note --adopt "Picked up"' }];
  const second = await startHarness(repo, "codex");
  assert.equal(second.code, 0, second.output);
  for (
    const fact of [
      "Active: T-0001 Paginate the list",
      "by claude-code@unknown",
      "Open step 1: Use a cursor\n    intent: Replace OFFSET",
      "src/cursor.js (untracked), src/list.js (does not exist)",
      "points to: stopped mid-edit",
    ]
  ) assert.ok(server.requests[seen].text.includes(fact), fact);
  assert.equal((await repo.json("task", "show")).last_modified_by, "codex@unknown", second.output);
});
