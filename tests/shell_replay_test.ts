import assert from "node:assert/strict";
import { mayWrite, replay } from "../src/shell/replay.ts";
import * as lines from "./support/shell_commands.ts";

Deno.test("the quick look at a shell line misses no write that the full reading finds", async () => {
  const all = [...lines.WRITING, ...lines.WRITING_ELSEWHERE, ...lines.HARMLESS];
  const passedOver = all.filter((line) => !mayWrite(line));
  assert.ok(passedOver.length > 10);
  for (const line of passedOver) {
    assert.deepEqual((await replay(line, "/repo")).filter(({ type }) => type === "edit"), [], line);
  }
});
