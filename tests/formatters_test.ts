import assert from "node:assert/strict";
import { CONFIG, TestRepo } from "./support/repo.ts";
import { tool } from "./support/tools.ts";

const OWN_RULE = `---
purpose: Keep it tidy.
why_not_a_check: It needs judgment.
---

Tidy
====

* one *item* and __another__, in a line that is long enough for a formatter to wrap it, if it wraps at all
* snake_case and 2 * 3

1) first
1) second

|a|b|
|-|:-:|
|1|22|

> A quote that is also long enough for a formatter to wrap it onto a second line, if it wraps.

***

\`\`\`js
const a = {'b':1}
\`\`\`
`;

/** Every harness and every component, with a hook entry of the user's own beside stone's. */
async function everything() {
  const repo = TestRepo.create({
    ".cornerstone/config.yaml": CONFIG.replace(
      "claude-code",
      "[claude-code, codex, gemini-cli, opencode, cursor, copilot, kiro]",
    ),
    ".cornerstone/components/rule.tidy.md": OWN_RULE,
    ".claude/settings.json": '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"true"}]}]}}',
    "AGENTS.md": "# Ours\n\n* keep\n",
  });
  const { available } = await repo.json("list", "--all");
  repo.edit(
    ".cornerstone/config.yaml",
    (text) => `${text}components:\n${available.map(({ id }) => `  ${id}: on\n`).join("")}`,
  );
  await repo.ok("render");
  await repo.ok("adopt", "--yes");
  repo.commit("Render");
  return repo;
}

async function assertNoDrift(repo) {
  const before = repo.snapshot();
  await repo.ok("check", "--strict");
  await repo.ok("render");
  assert.deepEqual(repo.snapshot(), before);
  // A change of the config must still be able to replace and remove what was formatted.
  repo.edit(
    ".cornerstone/config.yaml",
    (text) => text.replace("tests/", "spec/").replace(/(ci-job\S+: )on/g, "$1off"),
  );
  await repo.ok("render");
}

const FORMATTERS = {
  "deno fmt": [
    Deno.execPath(),
    "fmt",
    "-q",
    "--no-config",
    ".",
    ".claude",
    ".cornerstone",
    ".github",
    ".opencode",
  ],
  "Prettier": [tool("prettier"), "--write", "."],
  "Prettier with other options": [
    tool("prettier"),
    "--write",
    ".",
    "--single-quote",
    "--no-semi",
    "--use-tabs",
    "--prose-wrap=always",
    "--print-width=60",
    "--arrow-parens=avoid",
  ],
};

for (const [name, argv] of Object.entries(FORMATTERS)) {
  Deno.test(`running ${name} over the repo is not drift`, { ignore: !argv[0] }, async () => {
    using repo = await everything();
    const { code, output } = await repo.run(argv);
    assert.equal(code, 0, output);
    assert.match(repo.git("status", "--porcelain"), /AGENTS\.md/);
    await assertNoDrift(repo);
  });
}

Deno.test("a checkout with core.autocrlf is not drift", async () => {
  using repo = await everything();
  repo.git("config", "core.autocrlf", "true");
  repo.git("rm", "-rq", ".");
  repo.git("reset", "-q", "--hard");
  assert.match(repo.read(".cornerstone/manifest.yaml"), /\r\n/);
  await assertNoDrift(repo);
  assert.doesNotMatch(
    repo.read(".claude/agents/tester.md") + repo.read(".cornerstone/manifest.yaml"),
    /[^\r]\n/,
  );
});
