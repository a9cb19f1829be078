import assert from "node:assert/strict";
import { valueAt } from "../src/platform/data.ts";
import { sendHook, shellCall, writeCall } from "./support/hook.ts";
import { CONFIG, TestRepo } from "./support/repo.ts";

const SHARED_FIELD = "hookSpecificOutput.additionalContext";
/** Where each harness reads the briefing (none: all of the output), and how much it keeps. */
const HARNESSES: [id: string, field: string | undefined, bytes: number][] = [
  ["claude-code", SHARED_FIELD, 2000],
  ["codex", SHARED_FIELD, 2000],
  ["gemini-cli", SHARED_FIELD, 2000],
  ["opencode", undefined, 4000],
  ["cursor", "additional_context", 2000],
  ["copilot", "additionalContext", 2000],
  ["kiro", undefined, 2000],
];

function openStep(repo: TestRepo, intent: string) {
  const fields = ["--intent", intent, "--files", "src/a.ts", "--done-when", "It rounds"];
  return repo.ok("task", "step", "open", "Round the total", ...fields);
}

Deno.test("session-start briefs each harness within its size, with no config and no git", async () => {
  using repo = TestRepo.create({ "src/a.ts": "" }, { git: false });
  const start = (harness: string, payload: object | string) =>
    sendHook(repo, payload, { harness, name: "session-start", cwd: ".." });
  const payload = { cwd: repo.path("src") };
  const before = repo.snapshot();
  for (const silent of [await start("claude-code", payload), await start("cursor", "")]) {
    assert.deepEqual([silent.code, silent.output], [0, ""]);
  }
  assert.deepEqual(repo.snapshot(), before);

  await repo.ok("task", "init");
  await repo.ok("task", "new", "Fix the cart", "--start");
  await openStep(repo, 'Say "€" and $text. '.repeat(200));
  for (const note of ["one", "two", "three"]) {
    await repo.ok("task", "step", "note", `${note} € `.repeat(300));
  }
  for (const [id, field, bytes] of HARNESSES) {
    const { code, stdout } = await start(id, payload);
    const text = field ? String(valueAt(JSON.parse(stdout), field)) : stdout.trimEnd();
    assert.equal(code, 0);
    assert.match(
      text,
      /Fix the cart[^]*Round the total[^]*Say "€" and \$text[^]*stone task resume/,
    );
    assert.ok(new TextEncoder().encode(text).length <= bytes, id);
  }
  const broken = await sendHook(repo, "{", { name: "session-start" });
  assert.match(broken.stdout, /Round the total/);
});

Deno.test("require_open_step asks for a step before an edit, and is off by default", async () => {
  const config = `${CONFIG}commits: { unattributed: person }\n`;
  using repo = TestRepo.create({ ".cornerstone/config.yaml": config, ".gitignore": "*.log\n" });
  const code = async (payload: object) => (await sendHook(repo, payload)).code;
  await repo.ok("task", "init");
  assert.equal(await code(writeCall("src/a.ts")), 0);

  repo.write(".cornerstone/config.yaml", `${config}tasks: { require_open_step: true }\n`);
  const denied = await sendHook(repo, writeCall("src/a.ts"));
  assert.equal(denied.code, 2);
  assert.match(denied.stderr, /^Blocked: src\/a.ts .* step is open[^]*`stone task step open /);
  assert.equal(await code(shellCall("echo x > src/a.ts", "implementer")), 2);
  for (
    const payload of [
      writeCall("stele/tasks/0001-by-hand.md"),
      writeCall(".cornerstone/config.yaml"),
      shellCall("npm test > run.log && stone task new Title --start", "implementer"),
      shellCall("stone task step open Title --files a && touch a"),
    ]
  ) assert.equal(await code(payload), 0, JSON.stringify(payload));

  await repo.ok("task", "new", "Fix the cart", "--start");
  await openStep(repo, "Round half up");
  assert.equal(await code(writeCall("src/a.ts")), 0);
  assert.equal(await code(writeCall("tests/a.ts", "implementer")), 2);
});
