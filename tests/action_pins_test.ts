import assert from "node:assert/strict";
import { storedRepo } from "./releases/_pin.ts";
import { CONFIG_PATH } from "./support/gate.ts";
import { TestRepo } from "./support/repo.ts";

const JOB = ".github/workflows/cornerstone-checks.yml";
const [OLD, NEW, NEWER] = [..."abc"].map((digit) => digit.repeat(40));

Deno.test("a moved pin is no drift and outlives a render, and any other edit is drift", async () => {
  using repo = await TestRepo.rendered(`ci: { setup: { steps: [{ uses: "own/step@${OLD}" }] } }\n`);
  repo.edit(JOB, (text) => text.replace(/checkout@.*/, `checkout@${NEW} # v9.0.0`));
  const bumped = repo.snapshot();
  await repo.ok("render");
  await repo.ok("check", "--strict");
  assert.deepEqual(repo.snapshot(), bumped);

  // The config moves one pin, while the bot's stays.
  repo.edit(CONFIG_PATH, (text) => text.replace(OLD, NEW));
  await repo.ok("render");
  assert.match(repo.read(JOB), new RegExp(`checkout@${NEW} # v9.0.0\n[^]*own/step@${NEW}"`));

  repo.edit(JOB, (text) => text.replace(`step@${NEW}`, `step@${NEWER}`).replaceAll("\n", "\r\n"));
  await repo.ok("render", "--check");
  const fine = repo.read(JOB);
  const edits = [[`checkout@${NEW}`, "checkout@main"], ["actions/checkout", "evil/checkout"]];
  for (const [from, to] of [...edits, ["contents: read", "contents: write"]]) {
    repo.write(JOB, fine.replace(from, to));
    assert.equal((await repo.stone("render")).code, 2, to);
  }

  repo.write(JOB, fine.replace(`step@${NEWER}`, `step@${NEW}`));
  repo.edit(CONFIG_PATH, (text) => `${text}delivery: local\n`);
  await repo.ok("render");
  assert.ok(!repo.has(JOB));
});

Deno.test("a pin that was moved in a workflow of release 2.0.0 outlives the upgrade", async () => {
  using repo = await storedRepo("2.0.0");
  repo.edit(JOB, (text) => text.replace(/checkout@.*/, `checkout@${NEW} # v9.0.0`));
  await repo.ok("render");
  assert.match(repo.read(JOB), new RegExp(`merge_group:[^]*checkout@${NEW} # v9.0.0\n`));
});
