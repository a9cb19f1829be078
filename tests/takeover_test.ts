import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { CONFIG, noSharedData, SHARED_DATA, TestRepo } from "./support/repo.ts";

const SETTINGS = ".claude/settings.json";
const SCRIPT = ".cornerstone/hooks/protect-paths.py";
const WORKFLOW = ".github/workflows/cornerstone-single-ticket-label.yml";

function pythonRepo() {
  const hook = (command) => ({ hooks: [{ type: "command", command }] });
  const generated = [
    ["hook.protect-paths", "hook", SCRIPT, "print('old hook')\n"],
    ["hook.path-match", "hook", ".cornerstone/lib/path_match.py", "print('old match')\n"],
    [
      "hook.settings",
      "hook",
      SETTINGS,
      JSON.stringify(
        { hooks: { PreToolUse: [hook(`python3 ${SCRIPT}`), hook("./ours.sh")] } },
        null,
        2,
      ),
    ],
    ["check.k6", "check", ".cornerstone/checks/protected_paths.py", "print('old check')\n"],
    ["role.tester", "role", ".claude/agents/tester.md", "The old tester.\n"],
    ["trigger.label.single-ticket", "ci-job", WORKFLOW, "name: start an agent\n"],
    ["doc.specialists", "doc", ".cornerstone/specialists.md", "# Specialists\n"],
  ];
  const entries = generated.map(([id, kind, path, text]) =>
    `- id: ${id}\n  kind: ${kind}\n  source: framework\n  owner: old-owner\n  eval: evals/x/\n  models_tested: []\n  added: 2026-01-31\n  review_by: 2026-12-01\n  files:\n  - ${path}\n  hash: ${
      createHash("sha256").update(`${path}\0${text}\0`).digest("hex")
    }\n`
  );
  return TestRepo.create({
    ...Object.fromEntries(generated.map(([, , path, text]) => [path, text])),
    ".cornerstone/config.yaml": `${
      CONFIG.replace("2.0.0", "1.5.0")
    }specialists:\n  - {id: security, run: scan}\n`,
    ".cornerstone/manifest.yaml": `framework_version: 1.6.0\ncomponents:\n${entries.join("")}`,
    "evals/results/old.md":
      "# Eval results: role.tester\n\nModel: `old-model`. Date: 2026-02-01.\n",
  });
}

Deno.test("render takes over a repo of the Python Cornerstone", async () => {
  using repo = pythonRepo();
  const { notices } = await repo.json("render");
  assert.match(
    notices.join("\n"),
    /trigger\.label\.single-ticket has no counterpart[^]*doc\.specialists has no counterpart[^]*specialist "security"/,
  );
  for (const gone of [".cornerstone/hooks", ".cornerstone/lib", ".cornerstone/checks"]) {
    assert.equal(repo.has(gone), false, gone);
  }
  assert.equal(repo.read(WORKFLOW), "name: start an agent\n");
  const commands = JSON.parse(repo.read(SETTINGS)).hooks.PreToolUse.map(({ hooks }) =>
    hooks[0].command.split(" ").slice(0, 3).join(" ")
  );
  assert.deepEqual(commands, ["./ours.sh", "stone hook protect-paths"]);
  for (
    const id of ["role.tester", "check.k6", "hook.protect-paths", "trigger.label.single-ticket"]
  ) {
    const { owner, added, review_by } = repo.entry(id);
    assert.deepEqual([owner, added, review_by], ["old-owner", "2026-01-31", "2026-12-01"], id);
  }
  assert.deepEqual(repo.entry("role.tester").models_tested, ["old-model"]);
  await repo.ok("check", "--strict");
});

Deno.test("a script of the Python Cornerstone that a person edited is drift", async () => {
  using repo = pythonRepo();
  repo.edit(SCRIPT, (text) => `${text}# our fix\n`);
  const before = repo.snapshot();
  assert.deepEqual((await repo.json("render")).drift.map(({ path }) => path), [SCRIPT]);
  assert.deepEqual(repo.snapshot(), before);
});

Deno.test(
  "the Python Cornerstone's own files open unchanged",
  { ignore: noSharedData },
  async () => {
    using repo = TestRepo.create();
    await repo.run([
      "cp",
      "-R",
      "--no-preserve=mode",
      `${join(SHARED_DATA, "cornerstone")}/.`,
      ".",
    ]);
    const before = repo.snapshot();
    const { components } = await repo.json("list");
    assert.equal(components.length, 12);
    assert.equal(components.find(({ id }) => id === "role.tester").owner, "brawblan");
    // The sample leaves out the generated files, and that is all that is wrong with it.
    const errors = (await repo.json("check")).findings.filter(({ level }) => level === "error");
    assert.deepEqual([...new Set(errors.map(({ check }) => check))], ["files"]);
    assert.deepEqual(repo.snapshot(), before);

    await repo.ok("render");
    assert.deepEqual(repo.entry("role.tester").models_tested, [
      "claude-opus-5-5",
      "opencode-go/glm-5.3-flash",
    ]);
    assert.equal(repo.entry("check.k7").review_by, "2027-04-18");
    assert.doesNotMatch(repo.read(SETTINGS), /protect-paths\.py/);
    assert.match(repo.read(SETTINGS), /context-guard\.py[^]*Bash\(stone-index/);
  },
);
