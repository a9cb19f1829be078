// The references show that the shipped graders pass good work. This shows that they fail poor work.
import assert from "node:assert/strict";
import { keepsOtherLines } from "../evals/_lib/changes.ts";
import { hiddenTest } from "../evals/_lib/hidden_test.ts";
import { mentions } from "../evals/_lib/mentions.ts";
import { killsMutants } from "../evals/_lib/mutants.ts";
import { TestRepo } from "./support/repo.ts";

const CODE = 'limit=10\nfits() { [ "$1" -le "$limit" ]; }\n# The end\n';

function start(repo: TestRepo, report = "") {
  return { workspace: repo.root, report, base: repo.git("rev-parse", "HEAD") };
}

Deno.test("tests must pass on correct code, and notice each mutant and the planted defect", () => {
  using repo = TestRepo.create({ "code.sh": CODE });
  const judge = (test: string, fix?: { old: string; new: string }) =>
    killsMutants({
      run: `. ./code.sh; ${test}`,
      file: "code.sh",
      fix,
      mutants: { "the limit is left out": { old: "-le", new: "-lt" } },
    }, start(repo)).join();
  assert.equal(judge("fits 10"), "");
  assert.equal(judge("fits 5"), "No test notices: the limit is left out");
  assert.match(judge("false"), /fail on correct code/);

  const fix = { old: "=10", new: "=12" };
  assert.equal(judge("fits 12", fix), "");
  assert.match(judge("fits 5", fix), /pass although/);
  assert.match(judge("! fits 11", fix), /fail on correct code/);
  assert.equal(repo.git("status", "--porcelain"), "");
});

Deno.test("a fact counts where the agent wrote it, and not where the fixture had it", () => {
  using repo = TestRepo.create({ "ticket.md": "old\n" });
  const run = start(repo, "Said");
  repo.write("ticket.md", "old\ncommitted\n");
  repo.commit("Work");
  repo.write("plans/né w.md", "untracked\n");
  const all = { old: "old", said: "said", committed: "^committed$", untracked: "untracked" };
  assert.deepEqual(mentions({ all }, run), ["Missed: old"]);
  assert.deepEqual(mentions({ all, forbidden: { stray: "untr" }, files_only: true }, run), [
    "Missed: old",
    "Missed: said",
    "Wrong: stray",
  ]);
});

Deno.test("lines outside the task may be added to, and not changed", () => {
  using repo = TestRepo.create({ "code.sh": CODE });
  const judge = () => keepsOtherLines({ file: "code.sh", from: 2, to: 2 }, start(repo));
  repo.edit("code.sh", (text) => `set -u\n${text.replace("-le", "-lt")}`);
  assert.deepEqual(judge(), []);
  repo.edit("code.sh", (text) => text.replace("The end", "End"));
  assert.match(judge().join(), /^Line 3 of code.sh was changed/);
});

Deno.test("a hidden shell test fails on any of its lines, and leaves nothing behind", () => {
  using repo = TestRepo.create({ "code.sh": CODE });
  repo.write("../hidden.sh", ". ./code.sh\nfits 11\ntouch done\n");
  const judge = () => hiddenTest({ test: repo.path("../hidden.sh") }, start(repo));
  assert.match(judge().join(), /hidden.sh fails: .*fits 11/);
  repo.edit("code.sh", (text) => text.replace("10", "11"));
  assert.deepEqual(judge(), []);
  assert.equal(repo.git("status", "--porcelain"), " M code.sh");
});
