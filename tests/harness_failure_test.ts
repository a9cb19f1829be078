import assert from "node:assert/strict";
import type { RepoFiles } from "../src/core/layout.ts";
import { loadLaunchConfig } from "../src/harness/launch/config.ts";
import { failureOf } from "../src/harness/launch/failure.ts";
import { OutputReader } from "../src/harness/launch/output.ts";
import { resetTime } from "../src/harness/launch/reset_time.ts";

const NO_FILES = { read: () => undefined } as unknown as RepoFiles;
const launchOf = (harness: string) => loadLaunchConfig(NO_FILES, harness)!;

function ending(harness: string, objects: object[], more: object = {}) {
  const config = launchOf(harness);
  const reader = new OutputReader(config);
  const stdout = objects.map((object) => `${JSON.stringify(object)}\n`).join("");
  reader.push(new TextEncoder().encode(stdout));
  reader.finish(stdout);
  const result = { code: 1, stdout, stderr: "", timedOut: false, seconds: 1, ...more };
  return failureOf(config, reader, result, 60);
}

const failed = (result: string, more: object = {}) => (
  { type: "result", is_error: true, terminal_reason: "api_error", result, ...more }
);
const turnFailed = (message: string) => ({ type: "turn.failed", error: { message } });

Deno.test("each harness's words for when a limit lifts give that time, never an earlier one", () => {
  const now = new Date(2026, 11, 25, 15, 46, 20).getTime();
  const at = (day: number, hour: number, minute: number, second = 0) =>
    new Date(2026, 11, day, hour, minute, second).getTime();
  const cases: [string, string, number | undefined][] = [
    ["claude-code", '{"status":"rejected","resetsAt":1798217269} resets 5:47pm', 1798217269000],
    ["claude-code", "Claude AI usage limit reached|1762952400", 1762952400000],
    ["claude-code", "You've hit your limit · resets 8pm (Europe/Berlin)", at(25, 20, 1)],
    ["claude-code", "You've hit your limit · resets 12:30am (Europe/Berlin)", at(26, 0, 31)],
    ["claude-code", "You've hit your weekly limit · resets Jan 2 at 12pm (UTC)", at(33, 12, 1)],
    ["claude-code", "You've hit your monthly spend limit.", undefined],
    ["codex", "or try again at 5:47 PM.", at(25, 17, 48)],
    ["codex", "or try again at 3:46 PM.", at(25, 15, 47)],
    ["codex", "or try again at Dec 28th, 2026 3:46 PM.", at(28, 15, 47)],
    ["codex", "or try again in 2 days 3 hours 4 minutes.", at(27, 18, 50, 20)],
    ["codex", "or try again later.", undefined],
    ["gemini-cli", "Your quota will reset after 2h1m40s.", at(25, 17, 48)],
    ["opencode", "5-hour usage limit reached. Resets in 1hr 57min. To", at(25, 17, 43, 20)],
    ["opencode", "It will reset in 5 days 1 hour. To", at(30, 16, 46, 20)],
    ["opencode", "It will reset in less than a minute", undefined],
    ["copilot", "Please try again in 2 hours.", at(25, 17, 46, 20)],
    ["copilot", "Please retry after 2733 seconds.", at(25, 16, 31, 53)],
    ["copilot", `Please retry after ${"9".repeat(30)} seconds.`, undefined],
  ];
  for (const [harness, text, time] of cases) {
    assert.equal(resetTime(launchOf(harness).reset_times, text, now), time, text);
  }
});

Deno.test("a usage limit and an empty balance are told from a passing error", () => {
  const cases: [string, object[], string, string | undefined][] = [
    ["claude-code", [failed("You've hit your limit · resets 8pm (UTC)")], "", "usage_limit"],
    ["claude-code", [failed("Credit balance is too low")], "", "balance"],
    ["claude-code", [failed("API Error: 402", { api_error_status: 402 })], "", "balance"],
    ["claude-code", [failed("API Error: Request rejected (429)")], "", undefined],
    ["codex", [turnFailed("You’ve hit your usage limit. Try again later.")], "", "usage_limit"],
    ["codex", [turnFailed("Your workspace is out of credits. Add credits.")], "", "balance"],
    // A command's output can reach standard error.
    ["codex", [turnFailed("stream disconnected")], "You've hit your usage limit", undefined],
    ["gemini-cli", [], "TerminalQuotaError: You have exhausted your daily quota", "usage_limit"],
    ["gemini-cli", [], "Attempt 1 failed with status 429. RESOURCE_EXHAUSTED", undefined],
    ["copilot", [], "✗ 402 You have no quota (Request ID: 1)", "balance"],
    ["copilot", [], "✗ Sorry, you've hit a rate limit that restricts", "usage_limit"],
    ["cursor", [], "Error: You've hit your usage limit", "usage_limit"],
    ["kiro", [], "The monthly usage limit has been reached (request_id: 1)", "usage_limit"],
  ];
  for (const [harness, objects, stderr, refusal] of cases) {
    const failure = ending(harness, objects, { stderr });
    assert.deepEqual([failure?.kind, failure?.refusal], ["harness", refusal], failure?.message);
  }
});

Deno.test("a limit that a harness slept through after some work is no timeout", () => {
  const work = [{ type: "tool_use", part: {} }];
  const stderr = 'level=ERROR error.error="AI_APICallError: The usage limit has been reached"\n';
  assert.equal(ending("opencode", work, { timedOut: true, stderr })?.refusal, "usage_limit");
  assert.equal(ending("opencode", work, { timedOut: true })?.kind, "timeout");
});

Deno.test("a local model that takes no tools stops the run, and one that never ends a reply fails", () => {
  const refusal = "library/tiny does not support tools";
  assert.ok(ending("claude-code", [failed(`API Error: 400 ${refusal}`)])?.fatal);
  assert.ok(ending("codex", [turnFailed(refusal)])?.fatal);
  assert.ok(ending("opencode", [{ type: "error", error: { data: { message: refusal } } }])?.fatal);
  const endless = failed("API Error: Claude's response exceeded the 48 output token maximum.");
  assert.equal(ending("claude-code", [endless])?.kind, "limit");
});

Deno.test("a context that fills up is a failure, and one too small to begin with stops the run", () => {
  const full = failed("API Error: 400 request (9000 tokens) exceeds the available context size");
  const call = { type: "assistant", message: { content: [{ input: {} }] } };
  assert.equal(ending("claude-code", [call, full])?.kind, "limit");
  const { kind, fatal } = ending("claude-code", [full])!;
  assert.deepEqual([kind, fatal], ["harness", true]);
});
