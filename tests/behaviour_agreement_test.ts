// Random sessions run under the hook. Each is then read back as a stored session and as a trial's
// output, and all three must find the same breaches.
import assert from "node:assert/strict";
import type { HookOutlook } from "../src/cli/review/hook.ts";
import { workTreeFiles } from "../src/core/layout.ts";
import { gradeBehaviour } from "../src/eval/checks/behaviour.ts";
import { loadSessionFormat } from "../src/harness/events/formats.ts";
import { TrialEvents } from "../src/harness/events/trial_events.ts";
import { checkBehaviour, recordBehaviour } from "../src/hook/behaviour.ts";
import { loadEnforced } from "../src/hook/enforced.ts";
import { loadProtocol } from "../src/hook/protocol.ts";
import type { Data } from "../src/platform/data.ts";
import { seededRandom } from "../src/platform/random.ts";
import { adoptedFor, CHECKS_PATH, ENFORCED_PATH, REPLACE, RULE } from "./support/enforced.ts";

const HARNESS = "claude-code";
const CHECKS = `component: ${RULE}
checks:
  - { name: tested, when: { run: git commit }, preceded_by: { run: npm test }, since: { edit: "src/**" } }
  - { name: informed, when: { edit: "db/**" }, preceded_by: [{ read: docs/db.md }, { skill: db }] }
  - { name: reviewed, when: { tool: deploy }, preceded_by: { agent: critic }, since: { run: git commit } }
  - { name: pnpm, when: { run: [npm install, pnpm install] }, must: { run: pnpm } }
  - { name: finished, when: { run: git commit }, must_not: { commit: "^WIP" } }
  - { name: unforced, never: { run: git push --force } }
  - { name: quiet, never: { added: 'console\\.log', path: src/ } }
`;

type Call = [name: string, input: Data];

/** No call is more than one occasion of a check, so that denials and occasions can be compared. */
function callsIn(root: string): Call[] {
  const commands = [
    "npm test",
    "cd src && CI=1 npm test 2>&1 | tail -5",
    "echo npm test",
    "git commit -m Done",
    "git add -A && git -C . commit -m 'WIP: half'",
    "npm test && git commit -am Done",
    "sed -i s/a/b/ src/a.js; git commit -am Done",
    "npm test; git push origin main --force",
    "bash -c 'npm install'",
    "pnpm install && npm test",
    `echo 'console.log(1)' >> ${root}/src/a.js`,
    "cat docs/db.md",
    "for n in 1; do echo x > db/$n.sql; done",
  ];
  return [
    ...commands.map((command): Call => ["Bash", { command }]),
    ...["src/a.js", "db/1.sql", "../outside/src/a.js"].flatMap((path): Call[] => [
      ["Write", { file_path: `${root}/${path}`, content: "x" }],
      ["Edit", { file_path: `${root}/${path}`, old_string: "x", new_string: "console.log(x)" }],
    ]),
    ["Read", { file_path: `${root}/docs/db.md` }],
    ["Skill", { skill: "db" }],
    ["Agent", { subagent_type: "critic" }],
    ["mcp__cloud__deploy", {}],
  ];
}

Deno.test("history, trial and hook agree on what a session broke", async () => {
  using repo = await adoptedFor([HARNESS]);
  for (const path of [CHECKS_PATH, ENFORCED_PATH]) repo.write(path, CHECKS);
  const { root } = repo;
  const files = workTreeFiles(root);
  const [{ checks }] = loadEnforced(files).rules;
  const protocol = await loadProtocol(HARNESS);
  const random = seededRandom(13);
  const calls = callsIn(root);
  const payload = (session_id: string, [tool_name, tool_input]: Call) =>
    new TextEncoder().encode(JSON.stringify({ session_id, cwd: root, tool_name, tool_input }));
  await recordBehaviour(protocol, payload("earlier", calls[0]));

  const byHook: Record<string, number[]> = {};
  const byTrial: Record<string, number[]> = {};
  for (let session = 0; session < 40; session++) {
    const id = `session-${session}`;
    const denials = checks.map(() => 0);
    const rows: Data[] = [];
    const add = (type: string, content: Data) => {
      const timestamp = new Date(Date.UTC(2026, 9, 1, session, rows.length)).toISOString();
      const uuid = `${id}-${rows.length}`;
      const message = { id: uuid, role: type, content: [content] };
      rows.push({ type, uuid, sessionId: id, cwd: root, version: "2.1.0", timestamp, message });
    };
    for (let step = 0; step < 25; step++) {
      const call = calls[Math.floor(random() * calls.length)];
      const { code, stderr = "" } = await checkBehaviour(protocol, payload(id, call));
      assert.equal(stderr !== "", code === 2, stderr);
      checks.forEach(({ name, form }, index) => {
        if (!stderr.includes(`\n${name}: `)) return;
        denials[index] = form === "never" ? 1 : denials[index] + 1;
      });
      const refusal = code === 2
        ? `PreToolUse:${call[0]} hook error: ${stderr}`
        : random() < 0.2 && "The user doesn't want to proceed with this tool use.";
      if (!refusal) await recordBehaviour(protocol, payload(id, call));
      const tool_use_id = `${id}-call-${step}`;
      add("assistant", { type: "tool_use", id: tool_use_id, name: call[0], input: call[1] });
      add("user", {
        tool_use_id,
        type: "tool_result",
        content: refusal || "ok",
        is_error: !!refusal,
      });
    }
    byHook[id] = denials;
    repo.write(
      `../home/.claude/projects/${root.replace(/\W/g, "-")}/${id}.jsonl`,
      rows.map((row) => `${JSON.stringify(row)}\n`).join(""),
    );

    const trial = new TrialEvents(loadSessionFormat(files, HARNESS)!, root);
    trial.push({ type: "system", subtype: "init", cwd: root, session_id: id });
    for (const { type, message, uuid } of rows) trial.push({ type, message, uuid, session_id: id });
    const graded = await gradeBehaviour(checks, "outcome", {
      ...trial.finish({}),
      report: "",
      workspace: root,
    });
    byTrial[id] = graded.map(({ occasions, followed }) => occasions! - followed!);
  }

  const past: HookOutlook = (await repo.json(...REPLACE, "--dry-run")).hook;
  const byHistory = Object.fromEntries(
    Object.keys(byHook).map((id) => [
      id,
      past.checks.map(({ sessions }) => sessions.find(({ session }) => session === id)?.count ?? 0),
    ]),
  );
  assert.deepEqual(byHistory, byHook);
  assert.deepEqual(byTrial, byHook);
  for (const { name, occasions, would_deny } of past.checks) {
    assert.ok(would_deny > 0 && would_deny < occasions, `${name} never went both ways`);
  }
  const { stdout } = await repo.ok(...REPLACE, "--dry-run");
  assert.match(
    stdout,
    /in 40 past sessions:\n {2}tested: .*\n {4}It was broken on \d+ of .*\n.*session-\d+\.jsonl/,
  );
});
