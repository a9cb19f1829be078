import assert from "node:assert/strict";
import { loadProject } from "../src/config/project.ts";
import { findComponent, readContext } from "../src/review/context.ts";
import { propose } from "../src/review/proposal.ts";
import { standingOf } from "../src/review/standing.ts";
import { TestRepo } from "./support/repo.ts";
import { addResult, ONE_MODEL } from "./support/review.ts";

const LATER = { env: { STONE_TODAY: "2027-05-01" } };
const SCRIPTED = { harness: "scripted", model: "scripted", scripted: true };
const CONFIG = ".cornerstone/config.yaml";

/** The proposal, with a question mark where a person has to choose. */
function proposed(repo: TestRepo, id: string): string {
  const context = readContext(loadProject(repo.root));
  const { action, settled, reason } = propose(standingOf(context, findComponent(context, id)));
  return `${action}${settled ? "" : "?"} ${reason}`;
}

Deno.test("review lists what is overdue, and a keep moves the date and is recorded", async () => {
  using repo = await TestRepo.rendered(ONE_MODEL);
  const overdue = async () =>
    (await repo.json("review", LATER)).due.find(({ id }: { id: string }) => id === "role.tester");
  const path = addResult(repo, "role.tester", "helps");
  const { days_overdue, triggers } = await overdue();
  assert.deepEqual([days_overdue, triggers[0].next], [14, "stone review role.tester"]);

  const before = repo.snapshot();
  assert.match((await repo.ok("review", "role.tester", LATER)).stdout, /Proposal: keep/);
  assert.deepEqual(repo.snapshot(), before);

  const done = await repo.json("review", "role.tester", "--apply", LATER);
  await repo.ok("check");
  await repo.ok("render", "--check");
  const { review_by, reviews: [record] } = repo.entry("role.tester");
  assert.deepEqual(
    [review_by, record.date, record.decision, record.by, record.basis],
    ["2027-11-01", "2027-05-01", "keep", "Test", "result"],
  );
  assert.deepEqual([record.evidence[0].result, record.evidence[0].verdict], [path, "helps"]);
  assert.match(
    repo.read(done.pull_request),
    /^# Keep role\.tester\n[^]*\| model-a \| helps \| \+100 /,
  );
  assert.equal(await overdue(), undefined);
});

Deno.test("a removal survives a render, and one command undoes it", async () => {
  using repo = await TestRepo.rendered(`${ONE_MODEL}# Ours\n`, { "AGENTS.md": "# Mine\n" });
  const [config, agents] = [repo.read(CONFIG), repo.read("AGENTS.md")];
  addResult(repo, "rule.scope", "no-gain");
  assert.match((await repo.ok("review", "rule.scope", "--apply")).stdout, /removed rule\.scope/);
  await repo.ok("render", "--check");
  await repo.ok("check");
  assert.equal(repo.entry("rule.scope"), undefined);
  assert.doesNotMatch(repo.read("AGENTS.md"), /rule\.scope/);
  assert.equal(repo.yaml(".cornerstone/manifest.yaml").retired[0].evidence[0].verdict, "no-gain");
  assert.match(
    (await repo.stone("review", "rule.scope")).stderr,
    /removed on 2026-10-17[^]*--restore/,
  );

  await repo.ok("review", "rule.scope", "--restore", LATER);
  assert.equal(repo.read(CONFIG), config);
  assert.deepEqual(repo.read("AGENTS.md").split("\n").sort(), agents.split("\n").sort());
  const { added, reviews } = repo.entry("rule.scope");
  assert.equal(added, "2026-10-17");
  assert.deepEqual(reviews.map(({ decision }: { decision: string }) => decision), [
    "remove",
    "restore",
  ]);
  assert.equal(repo.has(".cornerstone/retired"), false);
  await repo.ok("render", "--check");
});

Deno.test("without clear evidence a person must choose, with a reason", async () => {
  using repo = await TestRepo.rendered(ONE_MODEL);
  addResult(repo, "role.tester", "inconclusive");
  const file = repo.entry("role.shaper").files[0];
  repo.edit(file, (text) => `${text}Mine.\n`);
  const before = repo.snapshot();
  for (
    const [flags, message] of [
      [[], /inconclusive[^]*--keep\|--remove/],
      [["--remove"], /without a reason/],
      [["--remove", "--reason", "Unused"], /has an edit that stone did not make/],
    ] as const
  ) {
    const { code, stderr } = await repo.stone("review", "role.tester", "--apply", ...flags);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
  assert.deepEqual(repo.snapshot(), before);
  repo.git("checkout", file);
  const reason = "no: #1 | <b>\nunused";
  await repo.ok("review", "role.tester", "--apply", "--remove", "--reason", reason, "--by", "Ops");
  const [record] = repo.yaml(".cornerstone/manifest.yaml").retired;
  assert.deepEqual([record.reason, record.by, record.basis], [reason, "Ops", "person"]);
  assert.equal(repo.has(".claude/agents/tester.md"), false);
});

Deno.test("only a current, clear result from every model proposes a removal", async () => {
  using repo = await TestRepo.rendered("models:\n  default: [model-a, model-b]\n");
  const after = (
    ...args: Parameters<typeof addResult> extends [unknown, ...infer R] ? R : never
  ) => {
    addResult(repo, ...args);
    return proposed(repo, args[0]);
  };
  const [role, hook, b] = ["role.tester", "hook.protect-paths", { model: "model-b" }];
  assert.match(proposed(repo, "check.k6"), /^keep A check is its own test/);
  assert.match(after(role, "helps", SCRIPTED), /^undecided\? .*only a model can read/);
  assert.match(after(role, "harms", { model: "old" }), /^undecided\? .*no role that uses it/);
  assert.match(after(role, "harms"), /^undecided\? There is no result on model-b/);
  assert.match(after(role, "no-gain", { ...b, scenario_count: 21 }), /^undecided\? .*only some/);
  assert.match(after(role, "helps", b), /^keep It helps on model-b.*not on every model: harms/);
  assert.match(after(role, "too-easy", b), /^undecided\? .*too easy/);
  assert.match(after(role, "no-gain", { ...b, component_hash: "x" }), /^undecided\? .*has changed/);
  assert.match(after(role, "no-gain", { ...b, model_profile_hash: "x" }), /^undecided\? .*profile/);
  assert.match(after(role, "no-gain", b), /^remove The verdict is harms on model-a.*no-gain/);
  assert.match(after(role, "helps", { ...b, scenario_count: 20 }), /^remove /);
  assert.match(after(hook, "harms", SCRIPTED), /^undecided\? .*never removes/);
  assert.match(after(hook, "helps", SCRIPTED), /^keep With a scripted agent/);
});

Deno.test("an older result file is current until the component changes", async () => {
  using repo = await TestRepo.rendered(ONE_MODEL);
  const path = addResult(repo, "role.tester", "harms");
  repo.edit(path, (text) => text.replace(/^Harness.*\n/m, "").replace(/\nVerdict[^]*/, ""));
  repo.commit("Add a result");
  assert.match(proposed(repo, "role.tester"), /^remove /);
  repo.edit(".claude/agents/tester.md", (text) => `${text}Mine.\n`);
  await repo.ok("render", "--keep");
  assert.match(proposed(repo, "role.tester"), /^undecided\? .*has changed since/);
});
