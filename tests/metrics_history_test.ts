// What the metrics find in a history for which nobody recorded anything.
import assert from "node:assert/strict";
import { readConfig } from "../src/config/config.ts";
import { workTreeFiles } from "../src/core/layout.ts";
import type { Item } from "../src/metrics/item.ts";
import { buildMetrics } from "../src/metrics/report.ts";
import { CONFIG, TestRepo } from "./support/repo.ts";

function commit(repo: TestRepo, day: string, message: string): string {
  repo.env.GIT_AUTHOR_DATE = repo.env.GIT_COMMITTER_DATE = `2026-${day}T12:00:00Z`;
  repo.write(`${day}.txt`, message);
  return repo.commit(message);
}

Deno.test("messages, first commits and sessions give metrics with no record", async (t) => {
  using repo = TestRepo.create({ ".cornerstone/config.yaml": CONFIG });
  repo.git("remote", "add", "origin", "git@example.invalid:shop/web.git");
  repo.git("switch", "-qc", "cart");
  commit(repo, "03-01", "Begin a cart");
  commit(repo, "03-03", "Finish it");
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "--no-ff", "-m", "Merge pull request #1 from shop/cart", "cart");
  repo.git("switch", "-q", "--detach");
  repo.git("update-ref", "refs/pull/2/head", commit(repo, "03-04", "Begin the tax"));
  repo.git("update-ref", "refs/pull/3/head", commit(repo, "03-06", "Stack the receipt on it"));
  repo.git("switch", "-q", "main");
  commit(repo, "03-07", "Add tax (#2)\n\nCloses #90");
  commit(repo, "03-08", "Add a receipt (#3)\n\nFollow-up to #2. A regression from other/lib#1.");
  commit(repo, "03-09", "Fix the tax (#4)\n\nFollow-up to #2.");
  commit(
    repo,
    "03-10",
    "Release (#5)\n\n* Add tax (#2)\n\nFixes #90\n\n* Fix the tax (#4)\n\nBroken by #2",
  );
  commit(repo, "06-01", "Round it (#6)\n\nBroken since https://example.invalid/shop/web/pull/1");

  await t.step("each item", async () => {
    const { items, overall, loose_commits } = await repo.json(
      "metrics",
      "--since",
      "2026-03-01",
      "--until",
      "2026-06-01",
    );
    assert.deepEqual(
      items.map((item: Item) => [item.id, item.lead_time_hours, item.rework, item.escaped_defects]),
      [
        ["#1", 48, 0, 1],
        ["#2", 72, 1, null],
        ["#3", 48, 0, null],
        ["#4", null, 0, null],
        ["#5", null, 0, null],
        ["#6", null, 0, null],
      ],
    );
    assert.deepEqual([items[0].partial, items[0].defect_fixes], [["escaped_defects"], [
      items[5].commit,
    ]]);
    assert.deepEqual([overall.lead_time_from, loose_commits], [{ G1: 0, "first-commit": 3 }, 0]);
  });

  await t.step("the fallback is labelled, and what is empty is left out", async () => {
    const { stdout } = await repo.ok("metrics", "--split", "2026-03-08", "--html", "../m.html");
    assert.match(stdout, /^#1 +2026-03-03 +48 h\* +0 +1\+ +2$/m);
    assert.match(stdout, /not shown: human time, loops, cost, tokens\./);
    for (const text of [stdout, repo.read("../m.html")]) {
      assert.match(text, /Lead time from first commit/);
      assert.doesNotMatch(text, /Human time|Loops|Tokens|Profile/);
    }
  });

  await t.step("a session counts for the item of its branch that is merged next", async () => {
    const on = (day: string) => Date.parse(`2026-${day}`);
    const { items } = await buildMetrics(
      repo.root,
      readConfig(workTreeFiles(repo.root))!.config,
      {},
      [
        { branch: "cart", time: on("03-01"), usd: 1, tokens: 10 },
        { branch: "cart", time: on("03-02"), tokens: 5 },
        { branch: "cart", time: on("03-20"), usd: 100, tokens: 100 },
        { branch: "main", request: "#2", time: on("03-01"), usd: 100 },
        { branch: "tax", request: "#2", time: on("03-04"), usd: 2, tokens: 20 },
      ],
    );
    assert.deepEqual(
      items.slice(0, 3).map((
        item,
      ) => [item.cost_usd, item.tokens, item.cost_from, item.partial.includes("cost_usd")]),
      [[1, 15, "sessions", true], [2, 20, "sessions", false], [null, null, null, false]],
    );
  });
});

Deno.test("a ticket that passes the gate starts the lead time, and no file is left to commit", async () => {
  using repo = await TestRepo.rendered();
  const ticket =
    "Problem: Slow\nAcceptance criteria: Fast\nNon-goals: None\nTest oracle: A timer\n";
  repo.write("../ready.md", ticket);
  repo.write("../vague.md", "Problem: Slow\n");
  const gate = (file: string, day: string, env = {}) =>
    repo.stone("gate", "--only", "K21", "--ticket", `../${file}.md`, {
      env: { STONE_TODAY: `2026-${day}`, ...env },
    });
  const squash = (branch: string, day: string) => {
    repo.git("switch", "-q", "main");
    repo.git("merge", "-q", "--squash", branch);
    commit(repo, day, `${branch}: Make it fast`);
  };
  repo.git("switch", "-qc", "SHOP-1");
  assert.equal((await gate("vague", "03-01")).code, 1);
  assert.equal((await gate("ready", "03-02", { CI: "true" })).code, 0);
  assert.equal((await gate("ready", "03-03")).code, 0);
  assert.equal(repo.git("status", "--porcelain", "--ignored"), "");
  commit(repo, "03-05", "Work");
  squash("SHOP-1", "03-06");
  // This ticket is first checked after its work began.
  repo.git("switch", "-qc", "SHOP-2");
  commit(repo, "04-01", "Work");
  await gate("ready", "04-02");
  const { also_written: [shared] } = await repo.json("metrics", "record", "loop");
  assert.match(repo.read(shared), /"gate": "G1"/);
  repo.git("add", "-A");
  repo.git("commit", "-qm", "Records");
  squash("SHOP-2", "04-03");

  const { items: [first, second], findings } = await repo.json("metrics");
  assert.equal(first.lead_time_from, "G1");
  assert.ok(Math.abs(first.lead_time_hours - 72) <= 12, first.lead_time_hours);
  assert.deepEqual([second.lead_time_from, second.lead_time_hours, findings], [
    "first-commit",
    48,
    [],
  ]);
});
