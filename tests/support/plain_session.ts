// A team's own headless session with a real harness on the scripted model, with no stone in it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { parse as parseToml, stringify as toToml } from "smol-toml";
import { walkFiles } from "../../src/platform/files.ts";
import { startHarness } from "./harness_run.ts";
import { type HarnessId, type ModelRequest, ModelServer, type Script } from "./model_server.ts";
import { SHARED_DATA, TestRepo } from "./repo.ts";

export const REAL_REPOS = ["backlog-md", "rulesync", "superpowers", "uv"];

const RUNNABLE = /(?:^|\/)(?:\.?mcp\.json|hooks[^/]*\.json)$|(?:^|\/)\.opencode\/plugins?\//;
const SETTINGS = /(?:^|\/)(?:\.\w+\/settings[^/]*\.json|opencode\.json|\.codex\/config\.toml)$/;
const RUNNING_KEYS = /^(?:hooks|mcp.*|plugin|enabledPlugins|statusLine|notify|apiKeyHelper)$/;

/** The agent files of a public repo, committed, without anything that a harness would run. */
export async function realRepo(name: string): Promise<TestRepo> {
  const repo = TestRepo.create();
  const unpacked = await repo.run(["tar", "-xzf", join(SHARED_DATA, `real-repos/${name}.tar.gz`)]);
  assert.equal(unpacked.code, 0, unpacked.output);
  for (const path of walkFiles(repo.root, (entry) => entry === ".git")) {
    if (RUNNABLE.test(path)) repo.remove(path);
    if (!SETTINGS.test(path)) continue;
    const isToml = path.endsWith(".toml");
    const settings = (isToml ? parseToml : JSON.parse)(repo.read(path));
    const kept = Object.entries(settings).filter(([key]) => !RUNNING_KEYS.test(key));
    repo.write(path, (isToml ? toToml : JSON.stringify)(Object.fromEntries(kept)));
  }
  repo.commit("Start");
  return repo;
}

/** Runs one session in a repo that the user trusts, and gives every request that the model got. */
export async function plainSession(
  repo: TestRepo,
  id: HarnessId,
  { start, script = [] }: { start?: string; script?: Script } = {},
): Promise<ModelRequest[]> {
  await using server = new ModelServer(script);
  server.attach(repo, id);
  if (id === "codex") {
    const trust = `[projects."${repo.root}"]\ntrust_level = "trusted"\n`;
    repo.edit("../home/.codex/config.toml", (text) => text + trust);
  }
  const run = await startHarness(repo, id, {
    cwd: start,
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
  });
  assert.equal(run.code, 0, run.output);
  return server.requests;
}
