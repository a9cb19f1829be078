// A trial against the team's own headless session, by what the real harnesses send to the scripted
// model. It shows what reaches a model, and nothing about how a model behaves.
import assert from "node:assert/strict";
import { stringify as toToml } from "smol-toml";
import { adoptedContent } from "../../src/manifest/adopted.ts";
import { rowsIn, scenario, suite } from "../support/eval.ts";
import { type ModelRequest, ModelServer, noHarness } from "../support/model_server.ts";
import { plainSession, REAL_REPOS, realRepo } from "../support/plain_session.ts";
import { noSharedData, TestRepo } from "../support/repo.ts";

const HARNESSES = ["claude-code", "codex"] as const;

/** The one repo with no instructions that these harnesses read gets a link to those it has. */
const LINKED = { rulesync: ".github/copilot-instructions.md" };

/** What may differ: folders, ids, git's state, the trial's budget and its right to commit. */
const INCIDENTAL = [
  /\/tmp\/work-\w+/g,
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g,
  /(?<=\/\.claude\/)projects\/[\w-]+\//g,
  /^(?:Current branch: |Git user: |[\da-f]{7} Start$).*\n/gm,
  /^USD budget: .*\n\n/gm,
  /, `[^`]*\/\.git`(?=,)/g,
  /<filesystem>.*<\/filesystem>/g,
  // Where the repo turns on Claude Code's own sandbox: its folders, and which settings to edit.
  /Filesystem: \{.*/g,
  /the managed or `--settings` configuration|their user settings/g,
];

/** What a harness puts around a file, which goes with the last of its text. */
const WRAPPER =
  /Contents of \S+ \(project instructions[^)]*\): §|input_text # AGENTS\.md instructions for \S+ <INSTRUCTIONS> § <\/INSTRUCTIONS>/;

/** The tools and every text of a request: system prompt, instructions, skills and subagents. */
function sent({ body }: ModelRequest): { tools: string; text: string } {
  const textOf = (value: unknown): string =>
    typeof value === "string" ? value : Object.values(value ?? {}).map(textOf).join("\n");
  const { tools, system, instructions, messages, input } = body;
  const plain = (text: string) => INCIDENTAL.reduce((rest, part) => rest.replace(part, ""), text);
  return {
    tools: plain(JSON.stringify(tools, null, 1)),
    text: plain(textOf([system, instructions, messages, input])),
  };
}

for (const name of REAL_REPOS) {
  for (const harness of HARNESSES) {
    Deno.test(`${name} on ${harness}: a trial is the plain session, but for the section`, {
      ignore: noSharedData || noHarness(harness),
    }, async () => {
      using repo = await realRepo(name);
      if (name in LINKED) Deno.symlinkSync(LINKED[name], repo.path("AGENTS.md"));
      await repo.ok("adopt", "--yes", "--owner", "team");
      const sections = repo.yaml(".cornerstone/manifest.yaml").components.filter((entry) =>
        entry.locator &&
        /^(?:AGENTS|CLAUDE)\.md$|copilot-instructions/.test(entry.files[0]) &&
        (name in LINKED || !entry.files[0].includes("copilot"))
      );
      const entry = sections[Math.floor(sections.length / 2)];
      const task = { id: "a", repo_commit: "HEAD", prompt: "Go" };
      const expect = [{ check: "file_absent", path: "nothing" }];
      repo.write("evals/a/scenarios.yaml", suite(entry.id, [{ ...task, expect }]));
      repo.commit("Start");
      const [plain] = await plainSession(repo, harness);

      await using server = new ModelServer([]);
      const model = server.attach(repo, harness);
      const run = await repo.ok(
        "eval",
        entry.id,
        "--model",
        `${harness}:${model}`,
        "--jobs",
        "1",
        "--json",
      );

      const rows = rowsIn(repo, JSON.parse(run.stdout).runs[0].folder);
      assert.deepEqual(rows.map((row) => row.variant + row.error), ["without", "with"]);
      assert.equal(server.requests.length, 2);
      const [without, withIt] = server.requests.map(sent);
      const own = sent(plain);
      assert.equal(withIt.tools, own.tools);
      assert.equal(withIt.text, own.text);
      assert.equal(without.tools, own.tools);
      const words = (text: string) => text.replace(/\s+/g, " ").trim();
      const section = words(adoptedContent(repo.root, entry)[0].content);
      assert.equal(words(withIt.text).split(section).length, 2, "The section is sent once");
      const marked = words(withIt.text).replace(section, "§");
      const isWholeFile = words(repo.read(entry.files[0])) === section;
      assert.equal(words(without.text), words(marked.replace(isWholeFile ? WRAPPER : "§", "")));
    });
  }
}

for (const harness of HARNESSES) {
  Deno.test(`${harness} starts only the MCP servers that the config names`, {
    ignore: noHarness(harness),
  }, async () => {
    using repo = TestRepo.create({ "AGENTS.md": "## Style\n\nUse tabs.\n" });
    const servers = Object.fromEntries(
      ["named", "other"].map((
        name,
      ) => [name, { command: "touch", args: [`${repo.base}/${name}`] }]),
    );
    repo.write(".mcp.json", JSON.stringify({ mcpServers: servers }));
    repo.write(".codex/config.toml", toToml({ mcp_servers: servers }));
    await repo.ok("adopt", "--yes", "--owner", "team");
    repo.edit(
      ".cornerstone/config.yaml",
      (text) => text.replace("sandbox: prefer", "mcp_servers: [named]"),
    );
    repo.write("evals/a/scenarios.yaml", suite("rule.agents-style", [scenario("a")]));
    await using server = new ModelServer([{ shell: "sleep 1; touch done" }]);
    const model = `${harness}:${server.attach(repo, harness)}`;

    await repo.ok("eval", "rule.agents-style", "--model", model, "--variant", "with");

    assert.deepEqual([repo.has("../named"), repo.has("../other")], [true, false]);
  });
}
