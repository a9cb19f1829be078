import assert from "node:assert/strict";
import { inlineParts } from "../src/gate/inline_tests.ts";
import { commitAs, gate, startBranch } from "./support/gate.ts";
import { sendHook, writeCall } from "./support/hook.ts";
import { TestRepo } from "./support/repo.ts";

const CODE = "pub fn one<'a>(_: &'a str) -> char {\n    '}'\n}\n";
const TESTS =
  '#[cfg(test)]\nmod tests {\n    #[test]\n    fn a() { assert!(r#"}"#.len() == 1); }\n}\n';

Deno.test("a test item ends where Rust ends it", () => {
  const { code } = inlineParts(CODE);
  for (
    const item of [
      TESTS,
      "#[cfg(test)] use a::{b, c};",
      "#[allow(x)] #[cfg(all(unix, test))] fn f<A, B>() where A: C, B: D { /* } /* } */ */ }",
      '#[tokio::test(flavor = "x")] async fn f() { "\\"}"; } // }\n',
      "#[cfg(test)] const A: [u8; 2] = [1, 2];",
    ]
  ) {
    const parts = inlineParts(item + CODE + item);
    assert.deepEqual([parts.code, parts.tests.length], [code, 2], item);
  }
  assert.deepEqual(inlineParts("struct A { #[cfg(test)] a: u8, b: u8 }").code, [
    "struct A { b : u8 }",
  ]);
  for (
    const item of ["#[cfg(not(test))]", "#[cfg(any(test, unix))]", 'const A: &str = "#[test]";']
  ) {
    assert.deepEqual(inlineParts(item + CODE).tests, [], item);
  }
});

Deno.test("in a Rust file the tester edits the tests, and the implementer the rest", async () => {
  using repo = TestRepo.create({ "Cargo.toml": "", "src/lib.rs": CODE + TESTS, "src/b.rs": CODE });
  const { stderr } = await repo.ok(
    "setup",
    "--yes",
    "--harness",
    "claude-code",
    "--no-trailer-hook",
  );
  assert.match(stderr, /Tests lie inside source files/);
  assert.match(repo.read(".claude/agents/tester.md"), /`\*\*\/\*\.rs` .* `#\[cfg\(test\)\]`/);
  repo.commit("Set up");
  const hook = (path: string) => sendHook(repo, writeCall(repo.path(path), "tester"));
  assert.equal((await hook("src/lib.rs")).output, "");
  assert.match((await hook("Cargo.toml")).output, /is not for the tester/);
  const errors = async (role: string, files: Record<string, string | null>) => {
    startBranch(repo, "work");
    commitAs(repo, role, files);
    return (await gate(repo, "--only", "K6")).errors;
  };
  const [newCode, newTests] = [CODE.replace("one", "two"), TESTS.replace("== 1", "> 0")];
  const added = { "src/lib.rs": CODE + newTests, "src/b.rs": CODE + TESTS };
  assert.deepEqual(await errors("tester", added), []);
  assert.deepEqual(await errors("tester", { "src/lib.rs": newCode + newTests }), ["K6 src/lib.rs"]);
  assert.deepEqual(await errors("implementer", { "src/lib.rs": CODE + newTests }), [
    "K6 src/lib.rs",
  ]);
  const moved = { "src/lib.rs": null, "src/main.rs": newCode + TESTS };
  assert.deepEqual(await errors("implementer", moved), []);
});
