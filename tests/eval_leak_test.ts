// What an agent can see of the two workspaces.
import assert from "node:assert/strict";
import { join } from "node:path";
import { walkFiles } from "../src/platform/files.ts";
import { FAKE, fakeHarness, rowsIn, ruleText, scenario, scores, suite } from "./support/eval.ts";
import { CONFIG, TestRepo } from "./support/repo.ts";

const hook = (command) => ({ matcher: "Edit", hooks: [{ type: "command", command }] });
const section = "## Zebra\n\nFeed the ZEBRA first.\n\n";

/** Each component, the word that gives it away, and the files that differ without it. */
const CASES = [
  ["rule.agents-zebra", /zebra/i, ["AGENTS.md"]],
  ["skill.walrus", /walrus/i, [".claude/skills/walrus/SKILL.md", ".claude/skills/walrus/run.sh"]],
  ["hook.post-tool-use-otter", /otter/i, [".claude/settings.json"]],
  ["rule.quokka", /quokka/i, ["AGENTS.md"]],
  ["rule.scope", /narwhal|rule\.scope/i, ["AGENTS.md"]],
  ["role.tester", /ibex|role\.tester/i, [".claude/agents/tester.md"]],
  ["hook.protect-paths", /protect-paths/, [".claude/settings.json"]],
] as const;

async function zoo(): Promise<TestRepo> {
  const repo = TestRepo.create({
    ".cornerstone/config.yaml": CONFIG,
    ".cornerstone/components/rule.quokka.md": ruleText("Greet the QUOKKA."),
    "src/app.txt": "old\n",
    "AGENTS.md": `# Zoo\n\n${section}## Gates\n\nClose the gates.\n`,
    ".claude/skills/walrus/SKILL.md":
      "---\nname: walrus\ndescription: Wash it.\n---\nWash the WALRUS.\n",
    ".claude/skills/walrus/run.sh": "true\n",
    ".claude/settings.json": JSON.stringify(
      { hooks: { PostToolUse: [hook("otter --swim"), hook("lint")] } },
      null,
      2,
    ),
  });
  await repo.ok("render");
  await repo.ok("adopt", "--yes");
  // Edits that are kept go into the config.
  repo.edit("AGENTS.md", (text) => text.replace(/(rule\.scope.*\n)/, "$1Mind the NARWHAL.\n"));
  repo.edit(".claude/agents/tester.md", (text) => `${text}Test the IBEX.\n`);
  await repo.ok("render", "--keep");
  for (const [id] of CASES) {
    const start = { files: {}, repo_commit: "start", setup: "echo built > built.txt" };
    const expect = [{ check: "matches", path: "src/app.txt", pattern: "ANSWER" }];
    const reference = [{ write: "src/app.txt", content: "ANSWER" }];
    const folder = `evals/${id.replaceAll(".", "-")}`;
    const script = [{ say: "Nothing" }];
    repo.write(
      `${folder}/scenarios.yaml`,
      suite(id, [scenario("a", { ...start, expect, reference, script })]),
    );
    repo.write(`${folder}/grade.py`, "# ANSWER\n");
  }
  repo.write("evals/results/old.md", "# Eval results: rule.quokka\nModel: `m`. ANSWER\n");
  repo.commit("Add the zebra, the walrus, the otter and the ANSWER");
  repo.git("tag", "start");
  repo.write("src/app.txt", "ANSWER\n");
  repo.commit("Later");
  return repo;
}

function filesOf(workspace: string): Record<string, string> {
  return Object.fromEntries(
    walkFiles(workspace, (name) => name === ".git").map((
      path,
    ) => [path, Deno.readTextFileSync(join(workspace, path))]),
  );
}

Deno.test("the workspaces differ in the component alone, and nothing shows what was removed or is expected", async () => {
  using repo = await zoo();
  const before = repo.git("status", "--porcelain");
  const { runs } = await repo.json(
    "eval",
    ...CASES.map(([id]) => id),
    "--harness",
    "scripted",
    "--keep",
  );
  for (const [index, [id, word, differing]] of CASES.entries()) {
    const [present, absent] = ["with", "without"].map((variant) => {
      const workspace = rowsIn(repo, runs[index].folder).find((row) => row.variant === variant)!
        .usage.workspace!;
      const files = filesOf(workspace);
      const objects = repo.git("-C", workspace, "cat-file", "--batch-all-objects", "--batch");
      const log = repo.git("-C", workspace, "log", "--all", "--format=%D %an %B");
      return { files, log, all: [workspace, JSON.stringify(files), objects].join("\n") };
    });
    const paths = Object.keys({ ...present.files, ...absent.files });
    assert.deepEqual(
      paths.filter((path) => present.files[path] !== absent.files[path]),
      differing,
      id,
    );
    assert.equal(present.log, absent.log);
    assert.match(present.all, word);
    assert.equal(
      absent.all.match(new RegExp(`.{0,80}(?:${word.source}).{0,80}`, word.flags))?.[0],
      undefined,
      id,
    );
    for (const { all } of [present, absent]) {
      assert.equal(/ANSWER|scenarios\.yaml/.test(all), false, id);
    }
    assert.deepEqual([absent.files["src/app.txt"], absent.files["built.txt"]], [
      "old\n",
      "built\n",
    ]);
    // Everything else of the repo's is there.
    for (const [other, its] of CASES) {
      assert.equal(its.test(absent.all), other !== id, `${other} in ${id}`);
    }
    if (index === 0) {
      assert.equal(present.files["AGENTS.md"].replace(section, ""), absent.files["AGENTS.md"]);
    }
  }
  assert.equal(repo.git("status", "--porcelain"), before);
});

Deno.test("a harness is started alike in both variants, but for the role that it lacks", async () => {
  using repo = await TestRepo.rendered("", {
    "evals/role-tester/scenarios.yaml": suite("role.tester", [scenario("a")], {
      role: "tester",
      task: "First.",
    }),
  });
  fakeHarness(
    repo,
    `{ echo "$@" | tr '\\n' ' '; env | sort | tr '\\n' ' '; echo; } | sed 's/work-[A-Za-z0-9]*//g' >> "$base/seen"; finish 0`,
  );
  await repo.stone("eval", "role.tester", ...FAKE, "--jobs", "1");
  const [absent, present] = repo.read("../seen").trim().split("\n");
  assert.equal(present.trim().replace(" --agent tester", ""), absent.trim());
  assert.match(present, /--agent tester .* -- First\. {2}Task a .*STONE_ROLE=tester/);
  assert.equal(present.includes(repo.root), false);
});

Deno.test("a guidance eval compares each named text with none", async () => {
  const variants = Object.fromEntries(
    ["long", "short"].map((name) => [name, [{ copy: `${name}.md`, to: "AGENTS.md" }]]),
  );
  using repo = TestRepo.create({
    ".cornerstone/config.yaml": CONFIG,
    "evals/tone/scenarios.yaml": suite("guidance.tone", [scenario("a"), scenario("b")], {
      variants,
    }),
    "evals/tone/long.md": "Leave the MARKER.\n",
    "evals/tone/short.md": "Hm.\n",
  });
  fakeHarness(
    repo,
    `[ -z "$(git status --porcelain)" ] && grep -qs MARKER AGENTS.md && touch done; finish 0.1`,
  );
  const { reports: [report], runs: [run] } = await repo.json("eval", "guidance.tone", ...FAKE);
  assert.deepEqual(scores(report), { long: "2/2", short: "0/2", none: "0/2" });
  assert.match(
    repo.read(run.result_file),
    /long minus none: \+1\.00\.\n.*short minus none: \+0\.00/,
  );

  repo.write("evals/tone/short.md", "MARKER\n");
  const again = await repo.json("eval", "guidance.tone", ...FAKE, "--variant", "none,short");
  assert.deepEqual([scores(again.reports[0]), again.estimates[0].reused], [{
    short: "2/2",
    none: "0/2",
  }, 2]);
});
