import assert from "node:assert/strict";
import { TestRepo } from "../../tests/support/repo.ts";
import { applyChanges, textChange } from "./file_change.ts";

Deno.test("changes are made in order, and keep modes, line ends and links", () => {
  using repo = TestRepo.create({ "a.md": "a\r\n", "old/b": "b", "c": "c" }, { git: false });
  Deno.chmodSync(repo.path("a.md"), 0o600);
  Deno.symlinkSync("a.md", repo.path("link.md"));
  Deno.symlinkSync("c", repo.path("hook"));
  applyChanges(repo.root, [
    textChange(repo.root, "link.md", "new\n"),
    { path: "old/b", action: "remove" },
    { path: "hook", action: "move", to: "hook.before" },
    { path: "hook", action: "create", after: "ours", mode: 0o755 },
  ]);
  assert.equal(repo.has("old"), false);
  const { c, ...others } = repo.snapshot();
  assert.match(c, / c$/);
  assert.deepEqual(others, {
    "a.md": "100600 new\r\n",
    "hook": "100755 ours",
    "hook.before": "-> c",
    "link.md": "-> a.md",
  });
});

Deno.test("one change that cannot be made stops all of them, and leaves nothing", () => {
  using repo = TestRepo.create({ "a": "a", "b": "b", "folder/c": "c" }, { git: false });
  const before = repo.snapshot();
  for (const path of ["folder", "a/below", "../outside"]) {
    assert.throws(() =>
      applyChanges(repo.root, [
        { path: "a", action: "update", after: "new" },
        { path: "b", action: "remove" },
        { path: "new/deep/file", action: "create", after: "new" },
        { path, action: "create", after: "new" },
      ]), /Cannot (?:write|use)/);
    assert.deepEqual(repo.snapshot(), before);
    assert.equal(repo.has("new"), false);
  }
});
