// A record on several branches, and in several clones.
import assert from "node:assert/strict";
import { TestRepo } from "./support/repo.ts";
import { recordOf, taskFile } from "./support/tasks.ts";

Deno.test("tasks that two clones start merge on a server, which runs no merge driver", async () => {
  using repo = TestRepo.create({ "a.txt": "" });
  await repo.ok("task", "init");
  assert.equal((await repo.json("task", "new", "Shared", "--start")).id, "T-0001");
  repo.commit("Record");
  repo.git("clone", "-q", "--bare", ".", "../server");
  const ids = [];
  for (const name of ["one", "two"]) repo.git("clone", "-q", "../server", `../${name}`);
  for (const name of ["one", "two"]) {
    const cwd = `../${name}`;
    if (name === "one") await repo.ok("task", "close", { cwd });
    ids.push((await repo.json("task", "new", "Same title", "--start", { cwd })).id);
    repo.git("-C", cwd, "add", "-A");
    repo.git("-C", cwd, "commit", "-qm", name);
    repo.git("-C", cwd, "push", "-q", "origin", `HEAD:${name}`);
  }
  assert.match(ids.join(" "), /^T-0002-(\w{4}) T-0002-(?!\1)\w{4}$/);
  const server = (...args: string[]) => repo.git("-C", "../server", ...args);
  const tree = server("merge-tree", "--write-tree", "one", "two");
  server(
    "update-ref",
    "refs/heads/main",
    server("commit-tree", tree, "-p", "one", "-p", "two", "-m", "Merge"),
  );

  repo.git("clone", "-q", "../server", "../fresh");
  repo.git("-C", "../two", "pull", "-q", "--ff-only");
  for (const cwd of ["../fresh", "../two"]) {
    assert.equal((await repo.ok("task", "index", "--check", { cwd })).output, "");
  }
  const two = { cwd: "../two" };
  assert.match((await repo.stone("task", "show", "2", two)).stderr, /Give its whole id: T-0002-/);
  const step = ["--intent", "Go on", "--done-when", "Done", "--files", "a.txt"];
  assert.equal((await repo.json("task", "step", "open", ids[1], ...step, two)).id, ids[1]);
  assert.match((await repo.json("task", "new", "Next", two)).path, /\/0003-\w{4}-next\.md$/);
  assert.equal(repo.read("../two/stele/TASKS.md").match(/T-000/g)?.length, 4);
  repo.write("../two/stele/TASKS.md", "Edited\n");
  assert.equal((await repo.stone("task", "index", "--check", two)).code, 1);
});

Deno.test("a record that exists becomes merge-safe only when asked, and can go back", async () => {
  using repo = recordOf({ "0001-a.md": taskFile(1) });
  repo.git("remote", "add", "origin", "../nowhere");
  await repo.ok("task", "init");
  assert.equal((await repo.json("task", "new", "Plain")).id, "T-0002");
  repo.commit("Census");
  const before = repo.snapshot();
  const { stderr } = await repo.ok("task", "init", "--merge-safe");
  assert.match(stderr, /git rm --cached stele\/TASKS.md/);
  assert.equal(repo.git("check-ignore", "--no-index", "stele/TASKS.md"), "stele/TASKS.md");
  await repo.ok("task", "init", "--no-merge-safe");
  assert.deepEqual(repo.snapshot(), before);
});

Deno.test("what a rebase, merge or pull brings in is not a step's work", async (t) => {
  using repo = TestRepo.create({ "ours.txt": "", "theirs.txt": "", "earlier.txt": "" });
  await repo.ok("task", "init");
  repo.commit("Record");
  let minute = 0;
  const change = (path: string, message: string) => {
    repo.env.GIT_AUTHOR_DATE = `2026-01-01T00:${String(++minute).padStart(2, "0")}:00Z`;
    repo.write(path, `${message}\n`);
    repo.git("commit", "-qm", message, "--", path);
  };
  const seen = async (cwd = ".") => {
    const [step] = (await repo.json("task", "resume", { cwd })).active[0].steps;
    return step.evidence.map((file: Record<string, string>) =>
      file.changed_elsewhere ? "elsewhere" : file.change
    ).join(" ");
  };
  repo.git("switch", "-qc", "work");
  change("earlier.txt", "An earlier step");
  await repo.ok("task", "new", "Round", "--start");
  const files = ["--files", "ours.txt,theirs.txt,earlier.txt"];
  await repo.ok("task", "step", "open", "--intent", "Round", "--done-when", "Done", ...files);
  change("ours.txt", "Round  it");
  repo.git("switch", "-q", "main");
  change("theirs.txt", "Other work by the same person");
  repo.git("switch", "-q", "work");
  const start = repo.git("rev-parse", "HEAD");

  await t.step("a merge, unfinished and finished", async () => {
    repo.git("merge", "-q", "--no-commit", "main");
    assert.equal(await seen(), "modified unknown unchanged");
    repo.git("commit", "-qm", "Merge");
    assert.equal(await seen(), "modified elsewhere unchanged");
    repo.git("reset", "-q", "--hard", start);
  });

  await t.step("a rebase, here and in a clone that takes the work over", async () => {
    repo.commit("The open step");
    repo.git("rebase", "-q", "main");
    assert.equal(await seen(), "modified elsewhere unchanged");
    repo.git("clone", "-q", ".", "../second");
    assert.equal(await seen("../second"), "modified elsewhere unchanged");
    // This clone lacks the anchor, and the times of its files are those of the checkout.
    repo.git("clone", "-q", "--no-local", ".", "../third");
    assert.equal(await seen("../third"), "unknown unknown unknown");
  });

  await t.step("a pull of the same branch", async () => {
    repo.write("../second/earlier.txt", "A teammate's\n");
    repo.git("-C", "../second", "commit", "-qam", "Tidy", "--author", "Other <o@example.invalid>");
    repo.git("pull", "-q", "--ff-only", "../second", "work");
    assert.equal(await seen(), "modified elsewhere elsewhere");
  });
});
