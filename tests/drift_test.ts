import assert from "node:assert/strict";
import { findBlock, markersFor } from "../src/markdown/blocks.ts";
import { oldFingerprint } from "../src/render/old_fingerprints.ts";
import { CONFIG, TestRepo } from "./support/repo.ts";

const MANIFEST = ".cornerstone/manifest.yaml";
const SOURCE = ".cornerstone/components/rule.clean.md";
const RULE = `---
purpose: Start from a clean build.
why_not_a_check: It is about the order of work.
---

## Clean builds

* Run \`rm -rf ./build\` first.
`;

async function rendered() {
  const repo = TestRepo.create({
    ".cornerstone/config.yaml": `${CONFIG}components:\n  ci-job.checks: on\n`,
    [SOURCE]: RULE,
  });
  await repo.ok("render");
  return repo;
}

function storeOldFingerprints(repo) {
  repo.edit(
    MANIFEST,
    (text) =>
      text.replace(/(file|block) [0-9a-f]{20} (\S+) (\S+)/g, (_, type, place, path) => {
        const whole = repo.read(path);
        const own = type === "file"
          ? whole
          : findBlock(whole, markersFor(path, place), path).content;
        return `${type} ${oldFingerprint(path, own)} ${place} ${path}`;
      }),
  );
}

async function assertDrift(repo, path) {
  const before = repo.snapshot();
  const { code, output } = await repo.stone("render");
  assert.equal(code, 2, output);
  assert.ok(output.includes(path), output);
  assert.deepEqual(repo.snapshot(), before);
}

for (const release of ["today", "2.0.0"]) {
  Deno.test(`a space or an indentation is drift, with the fingerprints of ${release}`, async () => {
    using repo = await rendered();
    if (release === "2.0.0") storeOldFingerprints(repo);
    const workflow = repo.yaml(MANIFEST).components.find(({ kind }) => kind === "ci-job").files[0];
    const original = repo.read(workflow);
    repo.edit(workflow, (text) => text.replace("\n  contents: read", "\ncontents: read"));
    await assertDrift(repo, workflow);
    repo.write(workflow, original);

    repo.edit("AGENTS.md", (text) => text.replace("./build", ". /build"));
    await assertDrift(repo, "AGENTS.md");
    // The edit is not overwritten when the rule changes, nor when it goes.
    repo.write(SOURCE, RULE.replace("first", "each time"));
    await assertDrift(repo, "AGENTS.md");
    Deno.removeSync(`${repo.root}/${SOURCE}`);
    await assertDrift(repo, "AGENTS.md");
  });
}

Deno.test("old fingerprints ask for no render, and give way at the next one", async () => {
  using repo = await rendered();
  storeOldFingerprints(repo);
  assert.doesNotMatch(repo.read(MANIFEST), / [0-9a-f]{20} /);
  const text = repo.read("AGENTS.md");
  repo.write("AGENTS.md", text.replace("* Run", "- Run"));
  await repo.ok("render", "--check");
  repo.write("AGENTS.md", text);
  repo.write(SOURCE, RULE.replace("./build", "./ build"));
  await repo.ok("render");
  assert.match(repo.read("AGENTS.md"), /\.\/ build/);
  assert.doesNotMatch(repo.read(MANIFEST), /(?:file|block) [0-9a-f]{16} /);
});
