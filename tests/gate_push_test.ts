// Real pushes to a bare remote, through the installed hook.
import assert from "node:assert/strict";
import {
  addRemote,
  commitAs,
  CONFIG_PATH,
  FILES,
  lines,
  PERSON,
  startBranch,
} from "./support/gate.ts";
import { CONFIG, type RunOptions, TestRepo } from "./support/repo.ts";

const BAD = { "tests/by-implementer.txt": "x\n" };
const GOOD = { "src/more.js": "export {};\n" };

async function guarded(extraConfig = "", files: Record<string, string> = {}): Promise<TestRepo> {
  const repo = await TestRepo.rendered(PERSON + extraConfig, { ...FILES, ...files });
  addRemote(repo);
  await repo.ok("gate", "--install-hooks");
  repo.remove(".git/hooks/prepare-commit-msg");
  return repo;
}

/** Insists that the push went through, or that the gate stopped it and the remote is as it was. */
async function push(repo: TestRepo, accepted: boolean, args: string, options?: RunOptions) {
  const remoteRefs = () => repo.git("ls-remote", "origin");
  const before = remoteRefs();
  const { code, output } = await repo.run(["git", "push", ...args.split(" ")], options);
  assert.equal(code === 0, accepted, output);
  assert.equal(remoteRefs() !== before, accepted, output);
  return output;
}

Deno.test("each kind of push is judged by what it sends", async (t) => {
  using repo = await guarded("commands: { test_unit: test ! -e src/broken.js }\n");

  await t.step("a first commit, to an empty remote", async () => {
    commitAs(repo, "implementer", BAD);
    assert.match(
      await push(repo, false, "origin main"),
      /3 commits\n.*first push.*protected-paths/s,
    );
    repo.git("reset", "-q", "--hard", "HEAD~");
    await push(repo, true, "origin main");
  });

  await t.step("a new branch, and one that is not checked out", async () => {
    startBranch(repo, "bad");
    commitAs(repo, "implementer", { ...BAD, "src/broken.js": "" });
    startBranch(repo, "good");
    commitAs(repo, "implementer", GOOD);
    const output = await push(repo, false, "origin bad");
    assert.match(
      output,
      /src\/broken.js` exited with 1\ntests\/by-implementer.txt: error: protected-paths/,
    );
    repo.git("checkout", "-q", "bad");
    assert.match(await push(repo, true, "origin good"), /good at \w+: 1 commit since origin\/main/);
  });

  await t.step("several refs", async () => {
    const output = await push(repo, false, "origin good:also-good bad");
    assert.match(output, /^also-good at /m);
    assert.equal(output.match(/error: protected-paths/g)!.length, 1);
  });

  await t.step("a tag", async () => {
    repo.git("tag", "-am", "Release", "v1", "good");
    repo.git("tag", "key", "main:src/app.js");
    repo.git("tag", "-am", "Smuggled", "v2", "bad");
    assert.match(await push(repo, true, "origin v1 key"), /tag v1 brings no commit of its own/);
    assert.match(await push(repo, false, "origin v2"), /tag v2 at .*error: protected-paths/s);
  });

  await t.step("a force push", async () => {
    assert.match(
      await push(repo, false, "--force origin bad:good"),
      /drops 1 commit.*error: protected-paths/s,
    );
    startBranch(repo, "good");
    commitAs(repo, "tester", BAD);
    await push(repo, true, "--force origin good");
  });

  await t.step("a deletion", async () => {
    assert.match(await push(repo, true, "origin :good"), /good is deleted/);
  });

  await t.step("a detached head", async () => {
    repo.git("checkout", "-q", "--detach", "bad");
    assert.match(await push(repo, false, "origin HEAD:refs/heads/loose"), /error: protected-paths/);
  });

  await t.step("a spike may be shared, and not merged", async () => {
    startBranch(repo, "spike/try");
    commitAs(repo, "investigator", GOOD);
    assert.match(await push(repo, true, "origin spike/try"), /warning: spike-branches/);
    assert.match(await push(repo, false, "origin HEAD:main"), /error: spike-branches/);
  });

  await t.step("a branch with no history in common", async () => {
    repo.git("checkout", "-q", "--orphan", "copy");
    repo.commit("Copy");
    assert.match(await push(repo, false, "origin copy"), /no history in common/);
    repo.git("switch", "-q", "--orphan", "site");
    commitAs(repo, undefined, { "index.html": "" });
    assert.match(await push(repo, true, "origin site"), /site has no config/);
  });
});

Deno.test("only the branch's own commits count, with every path that they touch", async (t) => {
  using repo = await guarded();
  repo.git("push", "-q", "--no-verify", "origin", "main");
  const errors = (output: string) =>
    [...output.matchAll(/^(.*): error: protected-paths/gm)].map(([, path]) => path);

  await t.step("what the default branch did since is not ours, merged in or not", async () => {
    startBranch(repo, "work");
    commitAs(repo, "tester", { "tests/app.test.js": `// Ours\n${FILES["tests/app.test.js"]}` });
    repo.git("checkout", "-q", "main");
    repo.edit("tests/app.test.js", (text) => text + lines(700));
    commitAs(repo, "implementer");
    repo.git("push", "-q", "--no-verify", "origin", "main");
    repo.git("checkout", "-q", "work");
    assert.match(await push(repo, true, "origin work"), / 1 of 600 lines/);
    repo.git("merge", "-q", "-m", "Merge\n\nRole: implementer", "main");
    assert.match(await push(repo, true, "origin work"), /2 commits since.* 1 of 600 lines/s);
  });

  await t.step("an edit hidden in a merge is ours", async () => {
    repo.write("tests/slipped in.txt", "x");
    repo.git("add", "-A");
    repo.git("commit", "-q", "--no-verify", "--amend", "--no-edit");
    assert.deepEqual(errors(await push(repo, false, "-f origin work")), ["tests/slipped in.txt"]);
  });

  await t.step("renames, deletions, odd names and submodules", async () => {
    startBranch(repo, "paths");
    commitAs(repo, "tester", { "tests/old.txt": "old" });
    repo.git("mv", "tests/app.test.js", "src/was-a-test.js");
    repo.git("mv", "src/app.js", "tests/was-source.js");
    commitAs(repo, "implementer", { "tests/old.txt": null, 'tests/größe "テスト".txt': "x" });
    for (const path of ["tests/shared", "vendor/library"]) {
      repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", "../remote.git", path);
    }
    commitAs(repo, "implementer");
    repo.git("config", "diff.ignoreSubmodules", "all");
    const output = await push(repo, false, "origin paths");
    assert.deepEqual(errors(output), [
      "tests/app.test.js",
      'tests/größe "テスト".txt',
      "tests/old.txt",
      "tests/shared",
      "tests/was-source.js",
    ]);
    assert.match(output, /tests\/app.test.js: error: weakened-tests: .* moved out of the tests/);
    assert.match(output, /change-size +passed/);
  });
});

Deno.test("from a linked worktree, git's variables do not reach the repo's commands", async () => {
  using repo = await guarded("commands: { test_unit: 'env > ~/env; pwd > ~/pwd' }\n");
  repo.git("push", "-q", "--no-verify", "origin", "main");
  repo.git("worktree", "add", "-q", "-b", "linked", "../linked tree");
  repo.edit(".git/hooks/pre-push", (text) => `${text}echo "$GIT_DIR" > ~/git-dir\n`);
  repo.git("-C", "../linked tree", "commit", "-q", "--allow-empty", "-m", "Work");

  const output = await push(repo, true, "origin linked", { cwd: "../linked tree/src" });
  assert.match(output, /linked at \w+: 1 commit/);
  assert.match(repo.read("../home/git-dir"), /worktrees/);
  assert.equal(repo.read("../home/pwd"), `${repo.base}/linked tree\n`);
  assert.deepEqual(repo.read("../home/env").match(/^GIT_\w+/gm), ["GIT_CONFIG_NOSYSTEM"]);
});

Deno.test("a shallow clone or a missing base stops the push and names the fix", async () => {
  using repo = await guarded();
  repo.git("push", "-q", "--no-verify", "origin", "main", "main:other");
  const clone = (name: string, ...args: string[]): RunOptions => {
    repo.git("clone", "-q", ...args, `file://${repo.base}/remote.git`, `../${name}`);
    repo.git("-C", `../${name}`, "config", "core.hooksPath", repo.path(".git/hooks"));
    repo.git("-C", `../${name}`, "commit", "-q", "--allow-empty", "-m", name);
    return { cwd: `../${name}` };
  };
  const follow = (output: string, { cwd }: RunOptions) =>
    repo.git("-C", cwd!, .../Run `git (fetch.*?)`/.exec(output)![1].split(" "));

  for (
    const at of [clone("shallow", "--depth=1"), clone("single", "--single-branch", "-b", "other")]
  ) {
    const args = `origin HEAD:refs/heads/${at.cwd!.slice(3)}`;
    follow(await push(repo, false, args, at), at);
    await push(repo, true, args, at);
  }

  repo.git("-C", "../single", "push", "-q", "--no-verify", "origin", "HEAD:main");
  commitAs(repo, undefined, { [CONFIG_PATH]: CONFIG });
  assert.match(
    await push(repo, false, "-f origin main"),
    /commits that this clone lacks\n.*git fetch/,
  );
});
