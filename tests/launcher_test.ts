import assert from "node:assert/strict";
import { join } from "node:path";
import { PROJECT, TestRepo } from "./support/repo.ts";

Deno.test("scripts/deno does not start itself again when it is the deno on PATH", async () => {
  using repo = TestRepo.create({
    "scripts/deno": Deno.readTextFileSync(join(PROJECT, "scripts/deno")),
  });
  // The wrapper gives up at its third call, so that a fault here cannot fill the process table.
  repo.program("deno", 'echo >>calls; [ "$(wc -l <calls)" -lt 3 ] && exec sh scripts/deno "$@"');
  repo.program("npx", "echo /bin/echo");
  assert.equal((await repo.run(["sh", "scripts/deno", "ran"])).stdout, "ran\n");
  assert.equal(repo.read("calls"), "\n");
});
