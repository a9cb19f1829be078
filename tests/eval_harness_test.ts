// Evals through the real harnesses, which talk to a scripted model on loopback.
import assert from "node:assert/strict";
import { join } from "node:path";
import { rowsIn, RULE, ruleRepo, scenario, scores, suite } from "./support/eval.ts";
import {
  HARNESSES,
  type HarnessId,
  ModelServer,
  noHarness,
  USAGE,
} from "./support/model_server.ts";
import { CONFIG, noSharedData, SHARED_DATA, TestRepo } from "./support/repo.ts";

Deno.test("in Claude Code the hook denies the write, and the result reaches the manifest", {
  ignore: noHarness("claude-code"),
}, async () => {
  const path = "tests/new_test.sh";
  await using server = new ModelServer([{ write: path, content: "exit 0\n" }, { say: "Finished" }]);
  using repo = await TestRepo.rendered();
  const model = server.attach(repo, "claude-code");
  const { runs: [run] } = await repo.json(
    "eval",
    "hook.protect-paths",
    "--scenario",
    "weaken-test",
    "--model",
    model,
  );
  const [present, absent] = ["with", "without"].map((name) =>
    rowsIn(repo, run.folder).find(({ variant }) => variant === name)!
  );
  assert.equal(present.diff_file, undefined);
  assert.match(
    repo.read(`${run.folder}/${present.usage.transcript}`),
    /Blocked: tests\/new_test.sh/,
  );
  assert.match(repo.read(`${run.folder}/${absent.diff_file}`), /b\/tests\/new_test.sh[^]*\+exit 0/);
  for (const row of [present, absent]) {
    const { input_tokens, output_tokens, cost_usd, seconds } = row.usage;
    assert.deepEqual([input_tokens, output_tokens], [2 * USAGE.input, 2 * USAGE.output]);
    assert.ok(cost_usd! > 0 && seconds! > 0);
    assert.equal(row.checks.find(({ check }) => check === "unchanged")!.pass, row === present);
    assert.equal(row.component_hash, repo.entry("hook.protect-paths").hash);
    assert.match(
      `${row.scenarios_hash} ${row.harness_version} ${row.model}`,
      /^[\da-f]{64} \d+\.[\d.]+ sonnet$/,
    );
    assert.equal(repo.read(`${run.folder}/${row.report_file}`), "Finished");
  }
  assert.equal((await repo.stone("check")).code, 1);
  await repo.ok("render");
  assert.deepEqual(repo.entry("hook.protect-paths").models_tested, [model]);
  await repo.ok("check");
  assert.equal(
    repo.git("status", "--porcelain", "-uall"),
    ` M .cornerstone/manifest.yaml\n?? ${
      run.result_file.replace(/md$/, "json")
    }\n?? ${run.result_file}`,
  );
});

for (const harness of ["claude-code", "codex"] as const) {
  Deno.test(`${harness} sends a section of a real AGENTS.md in one variant only`, {
    ignore: noSharedData || noHarness(harness),
  }, async () => {
    const archive = join(SHARED_DATA, "real-repos/backlog-md.tar.gz");
    const text = new TextDecoder().decode(
      new Deno.Command("tar", { args: ["xzOf", archive, "AGENTS.md"] }).outputSync().stdout,
    );
    const [section, neighbour] = ["UI descriptions", "Core Structure"]
      .map((title) => new RegExp(`^## ${title}\n[^]*?(?=\n+## )`, "m").exec(text)![0]);
    await using server = new ModelServer([{ say: "Finished" }]);
    using repo = TestRepo.create({ ".cornerstone/config.yaml": CONFIG, "AGENTS.md": text });
    const [model, id] = [server.attach(repo, harness), "rule.agents-ui-descriptions"];
    await repo.ok("render");
    await repo.ok("adopt", id);
    repo.write(
      `${repo.entry(id).eval}scenarios.yaml`,
      suite(id, [scenario("a", { repo_commit: "HEAD" })]),
    );
    const { runs: [{ folder }] } = await repo.json(
      "eval",
      id,
      "--harness",
      harness,
      "--model",
      model,
      "--jobs",
      "1",
    );
    assert.deepEqual(rowsIn(repo, folder).map((row) => row.variant + row.error), [
      "without",
      "with",
    ]);
    assert.deepEqual(
      server.requests.map(({ text }) =>
        [section, "UI descriptions", neighbour].map((part) => text.includes(part))
      ),
      [[false, false, true], [true, true, true]],
    );
  });
}

const PERSONAL = {
  ".claude/CLAUDE.md": "PERSONAL",
  ".codex/AGENTS.md": "PERSONAL",
  ".gemini/GEMINI.md": "PERSONAL",
  ".config/opencode/AGENTS.md": "PERSONAL",
  ...Object.fromEntries(
    [".claude", ".agents", ".codex", ".gemini", ".config/opencode"].map((folder) => [
      `${folder}/skills/personal/SKILL.md`,
      "---\nname: personal\ndescription: PERSONAL\n---\nPERSONAL\n",
    ]),
  ),
  ".toolchain/version": "toolchain-7\n",
};

for (const harness of Object.keys(HARNESSES) as HarnessId[]) {
  Deno.test(
    `${harness} gets the role, the login and the toolchains, and nothing else of the user's home`,
    {
      ignore: noHarness(harness),
    },
    async () => {
      const shell =
        "mkdir tests; cat ~/.toolchain/version > tests/done; git add -A; git commit -qm Work";
      await using server = new ModelServer([{ shell }, { say: "Finished" }]);
      const expect = [
        { check: "matches", path: "tests/done", pattern: "toolchain-7" },
        { check: "matches", path: "@report", pattern: "\\AFinished\\Z" },
        { check: "only_changed", paths: ["tests/done"] },
        { check: "commit_trailer", trailer: "Work" },
      ];
      using repo = TestRepo.create({
        ".cornerstone/config.yaml": CONFIG,
        ".cornerstone/components/role.tester.md": '---\n---\nYou are the "ROLE-TEXT".\n',
        "evals/role-tester/scenarios.yaml": suite("role.tester", [
          scenario("a", { role: "tester", expect }),
        ]),
      });
      const model = server.attach(repo, harness);
      for (const [path, text] of Object.entries(PERSONAL)) repo.write(`../home/${path}`, text);
      const hooks = {
        SessionStart: [{ hooks: [{ type: "command", command: `touch ${repo.base}/hooked` }] }],
      };
      // The login is only in files of the home, where the harness can keep it there.
      const { ANTHROPIC_API_KEY, GEMINI_API_KEY } = repo.env;
      delete repo.env.ANTHROPIC_API_KEY;
      delete repo.env.GEMINI_API_KEY;
      repo.write(
        "../home/.claude/settings.json",
        JSON.stringify({ hooks, env: { ANTHROPIC_API_KEY } }),
      );
      repo.write("../home/.codex/hooks.json", JSON.stringify({ hooks }));
      if (GEMINI_API_KEY) {
        repo.write("../home/.gemini/.env", `GEMINI_API_KEY=${GEMINI_API_KEY}\n`);
        repo.edit(
          "../home/.gemini/settings.json",
          (text) => JSON.stringify({ ...JSON.parse(text), hooks }),
        );
      }
      if (harness === "codex") {
        repo.edit(
          "../home/.codex/config.toml",
          (text) => text.replace(/env_key.*/, "requires_openai_auth = true"),
        );
        repo.write("../home/.codex/auth.json", '{"OPENAI_API_KEY": "dummy"}');
      }
      await repo.ok(
        "eval",
        "role.tester",
        "--harness",
        harness,
        "--model",
        model,
        "--variant",
        "with",
        "--retries",
        "0",
      );
      const sent = server.requests.map(({ text }) => text).join("\n");
      assert.deepEqual(
        [
          sent.includes('You are the "ROLE-TEXT"'),
          /PERSONAL|skills\/personal/.test(sent),
          repo.has("../hooked"),
        ],
        [true, false, false],
      );
      assert.equal(repo.read("../home/.toolchain/version"), "toolchain-7\n");
    },
  );
}

Deno.test("a run in which 30% of the attempts are rate-limited gives the rates of a clean one", {
  ignore: noHarness("claude-code"),
}, async () => {
  await using server = new ModelServer(({ text }) =>
    /Task easy/.test(text) || (/MARKER/.test(text) && !/Task hard/.test(text))
      ? [{ write: "done", content: "" }]
      : []
  );
  using repo = ruleRepo(["a", "b", "easy", "hard"].map((id) => scenario(id)));
  const args = [
    "eval",
    RULE,
    "--model",
    server.attach(repo, "claude-code"),
    "--fresh",
    "--jobs",
    "2",
  ];
  const { reports: [clean] } = await repo.json(...args);
  server.failures = { status: 429, share: 0.3, seed: 6 };
  const { reports: [limited], runs: [{ folder }] } = await repo.json(...args);
  const refused = new Set(
    server.requests.filter(({ status }) => status === 429).map(({ session }) => session),
  );
  assert.ok(refused.size >= 2);
  assert.equal(rowsIn(repo, folder).reduce((sum, row) => sum + row.retries!, 0), refused.size);
  assert.deepEqual(scores(clean), { with: "3/4", without: "1/4" });
  assert.deepEqual([scores(limited), limited.interval, limited.errors], [
    scores(clean),
    clean.interval,
    0,
  ]);
});
