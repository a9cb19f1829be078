// The real harnesses under the behaviour hook, against the scripted model.
import assert from "node:assert/strict";
import { adoptedFor, REPLACE, RULE_TEXT } from "../support/enforced.ts";
import { startHarness, welcome } from "../support/harness_run.ts";
import { type HarnessId, ModelServer, noHarness } from "../support/model_server.ts";

const commit = (subject: string) => ({ shell: `git commit --allow-empty -m ${subject}` });

/** A hook of the team's own, which denies a call that stone has allowed. */
const VETO = `---
purpose: Keep the slow suite off laptops.
event: pre-tool
run: "if grep -q -e --slow; then echo Too slow >&2; exit 2; fi"
---
`;

/** A sandbox keeps the git folder read-only. */
const ARGS: Partial<Record<HarnessId, string[]>> = { codex: ["--add-dir", ".git"] };

for (const id of ["claude-code", "codex", "gemini-cli", "opencode"] satisfies HarnessId[]) {
  Deno.test(`${id} is denied a commit until the tests ran, and reads the rule only then`, {
    ignore: noHarness(id),
  }, async () => {
    using repo = await adoptedFor([id], { "GEMINI.md": "@AGENTS.md\n" });
    repo.write(".cornerstone/components/hook.veto.md", VETO);
    repo.edit(".cornerstone/config.yaml", (text) => `${text}components: { hook.veto: on }\n`);
    await repo.ok(...REPLACE);
    repo.commit("Enforce");
    await using server = new ModelServer([
      { write: "src/b.js", content: "x" },
      commit("early"),
      { shell: "sh tests/run.sh --slow" },
      commit("vetoed"),
      { shell: "sh tests/run.sh" },
      commit("tested"),
      { write: "src/c.js", content: "x" },
      commit("stale"),
    ]);
    Deno.mkdirSync(repo.path(".gemini/agents"), { recursive: true });
    await welcome(repo, server, id);

    const run = await startHarness(repo, id, { args: ARGS[id] });

    assert.equal(run.code, 0, run.output);
    const { results } = server.requests.findLast(({ results }) => results.length === 8)!;
    assert.deepEqual(
      results.map((text) => text.includes(RULE_TEXT)),
      [false, true, false, true, false, false, false, true],
      results.join("\n---\n"),
    );
    assert.match(results[2], /Too slow/);
    assert.equal(repo.git("log", "-2", "--format=%s"), "tested\nEnforce");
    const early = server.requests.filter(({ results }) => results.length < 2);
    assert.ok(early.some(({ text }) => text.includes("Prefer short names")));
    assert.ok(early.every(({ text }) => !text.includes(RULE_TEXT)));
  });
}
