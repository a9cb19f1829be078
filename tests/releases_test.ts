// Every release is a promise: later builds open what it stored and keep its command line.
import assert from "node:assert/strict";
import { listFolder } from "../src/platform/files.ts";
import { flagsByCommand, lostFields, pinned, PINS, storedRepo } from "./releases/_pin.ts";
import { rowsIn, RUNS } from "./support/eval.ts";
import { TestRepo } from "./support/repo.ts";

const outside = (repo: TestRepo, folder: RegExp) =>
  Object.fromEntries(Object.entries(repo.snapshot()).filter(([path]) => !folder.test(path)));

Deno.test("the pin notices a field that is gone or has another type", () => {
  const promised = [".a: list", ".a[].id: string", ".b: any"];
  assert.deepEqual(lostFields(promised, { a: [{ id: "x", more: 1 }], b: 2 }), []);
  assert.deepEqual(lostFields(promised, { a: [{ id: 1 }] }), [".a[].id: string", ".b: any"]);
});

for (const version of listFolder(PINS)) {
  Deno.test(`${version}: every command and flag is still there`, async () => {
    using repo = TestRepo.create();
    const today = await flagsByCommand(async (words) => (await repo.ok(...words, "-h")).stdout);
    const lost = Object.entries<string[]>(pinned(version, "flags.json")).flatMap(([name, flags]) =>
      flags.filter((flag) => !today[name]?.includes(flag)).map((flag) => `${name} ${flag}`)
    );
    assert.deepEqual(lost, []);
  });

  for (const calls of pinned(version, "calls.json")) {
    Deno.test(`${version}: exit codes and JSON fields, from "${calls[0].line}" on`, async () => {
      using repo = await storedRepo(version);
      for (const { line, code, fields } of calls) {
        const result = await repo.stone(...line.split(" "), "--json");
        // This one asks whether a render is due, and after an upgrade one is.
        const expected = line === "render --check" ? 1 : code;
        assert.equal(result.code, expected, `stone ${line}\n${result.output}`);
        assert.deepEqual(lostFields(fields, JSON.parse(result.stdout)), [], `stone ${line}`);
      }
    });
  }

  Deno.test(`${version}: a render finds no drift and keeps the team's own text`, async () => {
    using repo = await storedRepo(version);
    const facts = () =>
      repo.yaml(".cornerstone/manifest.yaml").components
        .map(({ id, owner, added, review_by, models_tested }) =>
          JSON.stringify([id, owner, added, review_by, models_tested])
        );
    const [before, tester] = [facts(), repo.read(".claude/agents/tester.md")];
    await repo.ok("render");
    await repo.ok("check", "--strict");
    assert.deepEqual(before.filter((entry) => !facts().includes(entry)), []);
    assert.equal(repo.read(".claude/agents/tester.md"), tester);
    assert.match(repo.read(".cornerstone/config.yaml"), /# Ours\.\nteam_notes: Kept by hand\n/);
    assert.match(repo.read("AGENTS.md"), /Keep {2}functions short/);
    assert.equal(repo.yaml(".cornerstone/manifest.yaml").retired.length, 2);
  });

  Deno.test(`${version}: new wording only warns, and a missing file still fails`, async () => {
    using repo = await storedRepo(version);
    const levels = async () => [
      ...new Set((await repo.json("check", "--strict")).findings.map(({ level }) => level)),
    ];
    assert.deepEqual(await levels(), ["warning"]);
    repo.edit(".cornerstone/config.yaml", (text) => `${text}components:\n  role.planner: on\n`);
    assert.ok((await levels()).includes("error"));
  });

  Deno.test(`${version}: an edit of a file that it rendered is drift`, async () => {
    using repo = await storedRepo(version);
    repo.edit("AGENTS.md", (text) => text.replace("make clean all", "make all"));
    assert.equal((await repo.stone("render")).code, 2);
    assert.match(repo.read("AGENTS.md"), /make all/);
  });

  Deno.test(`${version}: what it retired comes back`, async () => {
    using repo = await storedRepo(version);
    await repo.ok("review", "rule.agents-old-advice", "--restore");
    await repo.ok("review", "skill.release", "--restore");
    assert.match(
      repo.read("AGENTS.md"),
      /finish\.\n\n## Old advice\n\nMail the release notes to the office\.\n\n## Style\n/,
    );
    assert.equal(repo.read(".claude/skills/release/steps.txt"), "Tag, then push.\n");
  });

  Deno.test(`${version}: its result file still counts, with no run folder`, async () => {
    using repo = await storedRepo(version);
    repo.remove(RUNS);
    const { components } = await repo.json("list");
    assert.equal(
      components.find(({ id }) => id === "rule.agents-marker").last_result.verdict,
      "helps",
    );
    await repo.ok("review", "rule.agents-marker", "--apply");
    assert.equal(repo.entry("rule.agents-marker").reviews[0].basis, "result");
  });

  Deno.test(`${version}: its stopped run is read, and goes on to its end`, async () => {
    using repo = await storedRepo(version);
    const run = `${RUNS}/${listFolder(repo.path(RUNS)).find((name) => name.endsWith("style"))}`;
    const stored = rowsIn(repo, run);
    assert.equal((await repo.json("eval", "report", run)).reports[0].variants.with.trials, 2);
    const before = outside(repo, /^(\.cornerstone|evals)\//);
    await repo.ok("eval", "--resume", "--budget", "20");
    assert.deepEqual(rowsIn(repo, run).slice(0, stored.length), stored);
    assert.equal(rowsIn(repo, run).length, 10);
    assert.deepEqual(outside(repo, /^(\.cornerstone|evals)\//), before);
  });

  Deno.test(`${version}: its metrics records and tasks are read whole`, async () => {
    using repo = await storedRepo(version);
    const [item] = (await repo.json("metrics", "--items")).items;
    assert.deepEqual(
      [item.id, item.human_minutes, item.loops, item.cost_usd, item.tokens, item.drivers.build],
      ["SHOP-1", 5, 1, 1.4, 52000, "human"],
    );
    const { tasks } = await repo.json("task", "list", "--all");
    assert.deepEqual(
      tasks.map(({ id, status, open_steps }) => [id, status, open_steps]),
      [["T-0002", "in-progress", [1]], ["T-0001", "done", []]],
    );
  });
}
