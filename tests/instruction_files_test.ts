import assert from "node:assert/strict";
import { sortedUnique } from "../src/platform/text.ts";
import { allAdapters } from "../src/harness/adapters.ts";

Deno.test("the guarded instruction files are those that the harnesses load", () => {
  const adapters = allAdapters({ read: () => undefined, list: () => [] });
  assert.deepEqual(sortedUnique(adapters.flatMap((adapter) => adapter.instruction_files)), [
    ".cursorrules",
    ".github/copilot-instructions.md",
    "AGENTS.override.md",
    "CLAUDE.local.md",
    "CLAUDE.md",
    "GEMINI.md",
  ]);
});
