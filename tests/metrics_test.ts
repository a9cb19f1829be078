import assert from "node:assert/strict";
import { join } from "node:path";
import { longHistory } from "./support/history.ts";
import { CONFIG, noSharedData, SHARED_DATA, TestRepo } from "./support/repo.ts";

const START = { ".cornerstone/config.yaml": CONFIG, "README.md": "A shop.\n" };
const lines = (count: number, word = "line") =>
  Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join("");

/** Sets the clock of the repo's git to a time in 2026. */
function at(repo: TestRepo, time: string): void {
  repo.env.GIT_AUTHOR_DATE = repo.env.GIT_COMMITTER_DATE = `2026-${time}:00Z`;
}

function commit(repo: TestRepo, time: string, message: string, files: Record<string, string>) {
  at(repo, time);
  for (const [path, text] of Object.entries(files)) repo.write(path, text);
  return repo.commit(message);
}

function record(repo: TestRepo, ...commands: string[]) {
  return Promise.all(commands.map((words) => repo.ok("metrics", "record", ...words.split(" "))));
}

function pick(object: Record<string, unknown>, names: string): unknown[] {
  return names.split(" ").map((name) => object[name]);
}

const SEVEN = "lead_time_hours human_minutes loops rework escaped_defects cost_usd tokens pr_size";

Deno.test("metrics equal the values worked out for a history of merge, squash and rebase", async (t) => {
  using repo = TestRepo.create();
  commit(repo, "01-01T00:00", "Start", { ...START, "src/old.ts": lines(20, "old") });

  // SHOP-1, a merge commit. Main moves on meanwhile, and is merged into the branch.
  repo.git("switch", "-qc", "feature/SHOP-1-cart");
  await record(
    repo,
    "item --profile app-slice --mode hybrid --driver test=human",
    "gate G1 --at 2026-03-02T09:00Z --minutes 5",
    "gate g2 --minutes 20",
    "time 7.5 --gate G4",
    "loop",
    "loop",
    "cost --usd 1.25 --tokens 1000",
    "cost --usd 0.5 --tokens 200",
  );
  const cart = commit(repo, "03-02T12:00", "Add a cart\n\nRole: implementer\nActor: agent", {
    "src/cart.ts": lines(50),
  });
  repo.git("switch", "-q", "main");
  commit(repo, "03-03T08:00", "Reword the readme", { "README.md": lines(100) });
  repo.git("switch", "-q", "-");
  repo.git("merge", "-q", "--no-edit", "main");
  commit(repo, "03-03T10:00", "Trim it\n\nActor: human", { "src/cart.ts": lines(30) });
  repo.git("switch", "-q", "main");
  at(repo, "03-04T09:00");
  const request = "Merge pull request #11 from shop/feature/SHOP-1-cart\n\nAdd a cart";
  repo.git("merge", "-q", "--no-ff", "-m", request, "feature/SHOP-1-cart");

  // #12, a squash. Only its records tell that the branch "receipt" became this commit.
  repo.git("switch", "-qc", "receipt");
  await record(repo, "item", "gate G1 --at 2026-03-09T10:00Z", "loop --count 0");
  repo.git("mv", "src/old.ts", "src/naïve name.ts");
  commit(repo, "03-09T11:00", "Move", { "logo.bin": "\0\0\0", "src/receipt.ts": lines(12) });
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "--squash", "receipt");
  const receipt = commit(repo, "03-09T16:00", '=1+1 <b>Print</b> a "receipt" (#12)', {});

  // SHOP-3, three commits, rebased. They add 40 lines, keep 25 of them, and add 5.
  repo.git("switch", "-qc", "search");
  const ticket = "\n\nTicket: SHOP-3\nProfile: app-slice\nMode: agent-centric";
  commit(repo, "03-30T09:00", `Search${ticket}`, { "src/search.ts": lines(40) });
  commit(repo, "03-30T10:00", "Fix a slip", { "src/search.ts": lines(25) });
  const tested = commit(repo, "03-30T11:00", `Test it${ticket}`, { "tests/search.ts": lines(5) });
  repo.git("notes", "--ref=cornerstone", "add", "-m", "Role: tester", "-m", "Actor: agent", tested);
  repo.git("switch", "-q", "main");
  const change = commit(repo, "03-31T09:00", "Change the workflow", { "WORKFLOW.md": "New.\n" });
  at(repo, "04-01T09:00");
  repo.git("-c", "notes.rewriteRef=refs/notes/cornerstone", "rebase", "-q", "main", "search");
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "--ff-only", "search");

  // Rework: SHOP-1 on days 29 and 30 (in) and 31 (out), #12 by a revert, SHOP-3 by a new item.
  commit(repo, "04-02T09:00", `Round it\n\nFixes: ${cart.slice(0, 12)} ("Add a cart")`, {
    a: "1\n",
  });
  commit(repo, "04-03T09:00", "fix: the total of SHOP-1", { a: "2\n" });
  commit(repo, "04-04T09:00", "Fix SHOP-1 again", { a: "3\n" });
  commit(repo, "04-05T09:00", `Revert it\n\nThis reverts commit ${receipt}.`, { a: "4\n" });
  commit(repo, "04-20T09:00", "Fix the order in SHOP-3 (SHOP-4) (#14)\n\nProfile: debugging", {
    b: lines(2),
  });
  // As CI and people do after a merge. The commit that holds them is no item.
  await record(
    repo,
    "gate G1 --item shop-3 --at 2026-03-31T21:00Z",
    "defect --item 11",
    "defect --item SHOP-3 --count 0",
    "loop --item SHOP-99",
  );
  commit(repo, "04-21T09:00", "Record the metrics of SHOP-3", {});
  repo.env.STONE_TODAY = "2026-05-10";

  const report = await repo.json("metrics", "--split", change);
  await t.step("each item", () => {
    const names = `id merge_style profile mode ${SEVEN} partial`;
    assert.deepEqual(report.items.map((item: never) => pick(item, names)), [
      ["SHOP-1", "merge", "app-slice", "hybrid", 48, 32.5, 2, 2, 1, 1.75, 1200, 30, []],
      ["#12", "squash", "single-ticket", "agent-centric", 6, null, 0, 1, null, null, null, 12, []],
      ["SHOP-3", "rebase", "app-slice", "agent-centric", 12, null, null, 1, 0, null, null, 30, []],
      ["SHOP-4", "squash", "debugging", null, null, null, null, 0, null, null, null, 2, ["rework"]],
    ]);
    const [first, , third, fourth] = report.items;
    assert.deepEqual(pick(first.drivers, "plan build test review"), [
      "human",
      "mixed",
      "human",
      "agent",
    ]);
    assert.deepEqual([first.title, third.drivers.test, fourth.drivers], [
      "Add a cart",
      "agent",
      {},
    ]);
    assert.deepEqual([report.loose_commits, report.unmerged], [3, ["SHOP-99"]]);
  });

  await t.step("medians, counts and spread", () => {
    const { lead_time_hours, pr_size, rework } = report.overall.metrics;
    const names = "n unknown min q1 median q3 max mean";
    assert.deepEqual(pick(lead_time_hours, names), [3, 1, 6, 9, 12, 30, 48, 22]);
    assert.deepEqual(pick(pr_size, names), [4, 0, 2, 9.5, 21, 30, 30, 18.5]);
    assert.deepEqual(pick(rework, "n unknown median"), [3, 1, 1]);
    assert.equal(report.groups.length, 4);
  });

  await t.step("before and after, and between modes", async () => {
    const [all, slice, modes] = report.comparisons;
    assert.deepEqual(pick(all.difference, SEVEN), [-15, null, null, -0.5, -1, null, null, -5]);
    assert.deepEqual([slice.profile, slice.difference.lead_time_hours], ["app-slice", -36]);
    assert.deepEqual(
      [modes.by, modes.base.name, modes.other.name, modes.difference.lead_time_hours],
      ["mode", "agent-centric", "hybrid", 36],
    );
    const byDate = await repo.json("metrics", "--split", "2026-03-09", "--until", "2026-04-01");
    assert.deepEqual([byDate.comparisons[0].base.items, byDate.comparisons[0].other.items], [1, 2]);
  });

  await t.step("a misspelt filter is refused", async () => {
    for (
      const [flag, typo, meant] of [["--profile", "app-slise", "app-slice"], [
        "--mode",
        "hybird",
        "hybrid",
      ]]
    ) {
      const { code, stderr } = await repo.stone("metrics", flag, typo);
      assert.deepEqual([code, stderr.includes(`Did you mean "${meant}"?`)], [2, true]);
    }
  });

  await t.step("text, CSV and HTML keep unknown as unknown and text as text", async () => {
    const { stdout } = await repo.ok(
      "metrics",
      "--csv",
      "../m.csv",
      "--html",
      "../m.html",
      "--split",
      change,
    );
    assert.match(
      stdout,
      /^SHOP-4 +2026-04-20 +debugging +(?:unknown +){4}0\+ +(?:unknown +){3}2$/m,
    );
    assert.equal(
      repo.read("../m.csv").split("\r\n")[2].replace(/,human=.*|,intake=.*/, ""),
      `#12,"'=1+1 <b>Print</b> a ""receipt"" (#12)",${receipt},2026-03-09T16:00:00Z,squash,single-ticket,agent-centric,6,unknown,0,1,unknown,unknown,unknown,12`,
    );
    assert.match(repo.read("../m.html"), /<title>SHOP-1: 48 h<\/title>/);
  });
});

Deno.test("metrics follow a pull, a ticket in two parts and a rebase with no ticket", async () => {
  using repo = TestRepo.create();
  commit(repo, "01-01T00:00", "Start", START);
  commit(repo, "01-02T00:00", "Plan BUG-7 (#1)", { "docs/plans/BUG-7.md": lines(4) });
  repo.git("switch", "-qc", "upstream");
  commit(repo, "01-03T00:00", "Read UTF-16 (#2)", { a: lines(1) });
  commit(repo, "01-04T00:00", "Fix the crash of BUG-7 (#3)", { b: lines(2) });
  repo.git("switch", "-q", "main");
  commit(repo, "01-05T00:00", "Tidy", { c: lines(3) });
  repo.git("merge", "-q", "-m", "Merge branch 'main' of example.invalid:shop", "upstream");
  commit(repo, "01-06T00:00", "One", { d: lines(5) });
  commit(repo, "01-07T00:00", "Two", { d: lines(7) });
  at(repo, "01-08T00:00");
  repo.git("rebase", "-q", "--force-rebase", "HEAD~2");
  repo.git("switch", "-qc", "totals");
  commit(repo, "01-09T00:00", "Mend it\n\nFixes #2", { e: lines(8) });
  repo.git("switch", "-q", "main");
  const request = "Merge branch 'totals' into 'main'\n\nTotals\n\nSee merge request shop/web!5";
  repo.git("merge", "-q", "--no-ff", "-m", request, "totals");

  const { items } = await repo.json("metrics");
  assert.deepEqual(items.map((item: never) => pick(item, "id merge_style rework pr_size")), [
    ["#2", "squash", 1, 1],
    ["BUG-7", "squash", 0, 6],
    [repo.git("rev-parse", "HEAD^").slice(0, 10), "rebase", 0, 7],
    ["!5", "merge", 0, 8],
  ]);
  assert.equal((await repo.json("metrics", "--every-commit")).items.length, 6);

  repo.git("clone", "-q", "--depth=1", `file://${repo.root}`, "../shallow");
  const shallow = await repo.json("metrics", { cwd: "../shallow" });
  assert.deepEqual([shallow.shallow, shallow.items[0].pr_size], [true, null]);
});

Deno.test("records of one item merge across branches, and a broken one is named", async () => {
  using repo = TestRepo.create(START);
  for (const branch of ["one", "two"]) {
    repo.git("switch", "-qc", branch, "main");
    await record(repo, "loop --item SHOP-1 --at 2026-03-02");
    commit(repo, "03-02T12:00", "SHOP-1: Work", { [branch]: "x\n" });
  }
  repo.git("merge", "-q", "--no-edit", "one");
  assert.equal((await repo.json("metrics", "--ref", "two")).items[0].loops, 2);

  repo.write(
    ".cornerstone/metrics/x/later.json",
    '{"item":"SHOP-1","kind":"new","at":"2026-03-02T00:00Z","x":1}',
  );
  repo.write(
    ".cornerstone/metrics/x/bad.json",
    '{"item": "SHOP-1", "kind": "loop",\n"at": "soon"}',
  );
  const broken = await repo.stone("metrics", "--ref", "two");
  assert.equal(broken.code, 1);
  assert.match(
    broken.stderr,
    /^\.cornerstone\/metrics\/x\/bad\.json:2: error: "at" must be a time[^\n]*\n$/,
  );
  assert.match(broken.stdout, /1 item merged into two/);

  repo.git("switch", "-q", "main");
  const before = repo.snapshot();
  for (
    const [words, message] of [
      ["loop", /"main" is not a work branch\n.*--item/],
      ["gate G9 --item A-1", /There is no gate "G9"/],
      ["time 1,5 --item A-1", /Expected a number/],
      ["loop --item A-1 --at 01/02/2026", /Expected a time/],
      ["item --item A-1 --mode hybird", /Did you mean "hybrid"/],
    ] as const
  ) {
    const result = await repo.stone("metrics", "record", ...words.split(" "));
    assert.equal(result.code, 2);
    assert.match(result.stderr, message);
  }
  assert.deepEqual(repo.snapshot(), before);
});

Deno.test("cost is imported from real harness output, once", { ignore: noSharedData }, async () => {
  using repo = TestRepo.create(START);
  commit(repo, "03-02T12:00", "SHOP-1: Work", { a: "x\n" });
  const captures = join(SHARED_DATA, "harness-captures");
  const load = (path: string, ...more: string[]) =>
    repo.json("metrics", "record", "cost", "--item", "SHOP-1", "--from", path, ...more);
  const text = Deno.readTextFileSync(join(captures, "claude/out-success.json"));
  const { total_cost_usd, modelUsage } = JSON.parse(text);
  const tokens = Object.values<Record<string, number>>(modelUsage).reduce(
    (sum, use) =>
      sum + use.inputTokens + use.outputTokens + use.cacheReadInputTokens +
      use.cacheCreationInputTokens,
    0,
  );
  await load(join(captures, "claude/out-success.json"));
  await load("-", { stdin: text.replaceAll("\n", "\r\n") } as never);
  const [once] = (await repo.json("metrics")).items;
  assert.deepEqual(pick(once, "cost_usd tokens partial"), [
    Number(total_cost_usd.toFixed(8)),
    tokens,
    [],
  ]);

  const { record } = await load(join(captures, "codex/out-success.jsonl"), "--harness", "codex");
  const [both] = (await repo.json("metrics")).items;
  assert.equal(record.usd, undefined);
  assert.deepEqual(pick(both, "tokens partial"), [tokens + record.tokens, ["cost_usd"]]);
  assert.match((await load("README.md")).error.message, /Cannot find a cost or tokens/);
});

Deno.test("the number of git calls does not grow with the history", async () => {
  const calls = [];
  for (const commits of [20, 600]) {
    using repo = TestRepo.create(START);
    const items = await longHistory(repo, commits);
    repo.program("git", `echo >> ../calls\nPATH=/usr/bin:/bin exec git "$@"`);
    const { overall } = await repo.json("metrics", "--split", "HEAD~3");
    assert.deepEqual([overall.items, overall.metrics.rework.max], [items, 1]);
    calls.push(repo.read("../calls").length);
  }
  assert.deepEqual(calls, [8, 8]);
});

Deno.test("the spec review comes due, measures, and keeps or stops deltas", async () => {
  const delta = (n: number) =>
    `## ADDED cart.R${n}: A rule\n\n### Scenario: S\n- WHEN a\n- THEN b\n`;
  const deltas = (count: number) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`docs/plans/P-${n + 1}.spec.md`, delta(n + 1)]),
    );
  using repo = TestRepo.create({
    ...deltas(9),
    ".cornerstone/config.yaml": `# Ours\n${CONFIG.replace("single-ticket", "app-slice")}`,
  });
  await repo.ok("render");
  const review = (today = "2027-04-17") =>
    repo.json("spec", "review", { env: { STONE_TODAY: today } });
  const holds = ({ measures }: { measures: { holds: unknown }[] }) => measures.map((m) => m.holds);
  const empty = await review();
  assert.deepEqual([empty.due, holds(empty)], [false, [null, null, null]]);
  assert.equal((await review("2027-04-18")).due, true);
  assert.equal((await repo.stone("spec", "review", "--keep")).code, 2);

  // Each measure at its threshold: level findings and 1 in 5 fail, and 1.5 times holds.
  repo.write("docs/plans/P-10.spec.md", delta(10));
  await record(
    repo,
    ...[1, 2, 3, 4].map((n) => `gate G2 --item P-${n} --minutes ${n * 6}`),
    "gate G2 --item P-5 --too-large --minutes 90",
    "gate G2 --item Q-1 --minutes 10",
    "review --item P-1 --spec-findings 2 --at 2026-03-01",
    "review --item P-2 --spec-findings 2 --at 2026-03-02",
  );
  const edge = await review();
  assert.deepEqual([edge.due, holds(edge), edge.measures[1].figures.ratio], [true, [
    false,
    true,
    false,
  ], 1.5]);
  await record(repo, "gate G2 --item P-6", "review --item P-3 --spec-findings 0 --at 2026-03-03");
  await repo.ok("spec", "review", "--keep", { env: { STONE_TODAY: "2027-04-18" } });
  assert.deepEqual(pick(await review("2027-04-19"), "due review_by"), [false, "2027-10-18"]);

  await repo.ok("spec", "apply", "P-1");
  assert.match(repo.read(".claude/agents/planner.md"), /spec delta/);
  await repo.ok("spec", "review", "--stop", "--reason", "No one reads: them", "--by", "lee");
  const { specs } = repo.yaml(".cornerstone/config.yaml");
  assert.deepEqual(specs.reviews.map((r: never) => pick(r, "decision by reason")), [
    ["keep", "Test", undefined],
    ["stop", "lee", "No one reads: them"],
  ]);
  assert.match(repo.read(".cornerstone/config.yaml"), /^# Ours\n/);
  assert.doesNotMatch(repo.read(".claude/agents/planner.md"), /stone spec new .*--add|\.spec\.md/);
  repo.remove("docs/plans/P-1.spec.md");
  await repo.ok("spec", "check");
  assert.match(repo.read("docs/specs/cart.md"), /cart\.R1/);
  assert.match((await repo.stone("spec", "apply", "P-2")).stderr, /"specs.deltas" is false/);
  assert.equal((await review("2030-01-01")).due, false);
});
