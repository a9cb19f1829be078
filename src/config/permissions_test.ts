import assert from "node:assert/strict";
import { CONFIG } from "../../tests/support/repo.ts";
import type { RepoFiles } from "../core/layout.ts";
import { parseConfig } from "./config.ts";
import { loadPermissions } from "./permissions.ts";

const PATHS = {
  source: "src/cart.ts",
  test: "tests/cart.ts",
  colocated: "src/cart.test.ts",
  check: "ci/lint.sh",
  spec: "docs/specs/cart.md",
  plan: "docs/plans/T-1.md",
  report: "docs/reports/T-1.md",
  ticket: "tickets/T-1.md",
  task: "stele/tasks/0001-cart.md",
  instructions: "web/AGENTS.md",
  config: ".cornerstone/config.yaml",
  gitHook: ".git/hooks/pre-push",
};

function permissions(extra = "", own: Record<string, string> = {}, branch?: string) {
  const files: RepoFiles = {
    read: (path) => own[path.replace(".cornerstone/components/", "")],
    list: (folder) => folder === ".cornerstone/components" ? Object.keys(own) : [],
  };
  const text = CONFIG.replace("[tests/]", '[tests/, "**/*.test.ts"]\n  checks: [ci/]') + extra;
  return loadPermissions(files, parseConfig(text).config, { branch });
}

function writable(role: string, ...setting: Parameters<typeof permissions>): string {
  const { refusal } = permissions(...setting);
  return Object.entries(PATHS).filter(([, path]) => !refusal(role, path)).map(([name]) => name)
    .join(" ");
}

const TICKET_FILES = "tickets: { source: file, path: 'tickets/{id}.md' }\n";
const UNPROTECTED = "source plan report ticket task instructions";

Deno.test("each shipped role may edit its own areas and no others", () => {
  assert.equal(writable("shaper", TICKET_FILES), "ticket task");
  assert.equal(writable("shaper"), UNPROTECTED);
  assert.equal(writable("planner"), "plan task");
  assert.equal(writable("implementer"), UNPROTECTED);
  assert.equal(writable("tester"), "test colocated task");
  assert.equal(writable("reviewer"), "");
  assert.equal(writable("investigator"), "report task");
  assert.equal(writable("constructor"), UNPROTECTED);
});

Deno.test("a spike branch frees the investigator alone, and never from the settings", () => {
  assert.equal(
    writable("investigator", "", {}, "spike/cache"),
    "source test colocated check spec plan report ticket task instructions",
  );
  assert.equal(writable("investigator", "", {}, "feature/spike/cache"), "report task");
  assert.equal(writable("implementer", "", {}, "spike/cache"), UNPROTECTED);
});

Deno.test("protect_instruction_files covers nested files", () => {
  const extra = "protect_instruction_files: true\n";
  assert.equal(writable("implementer", extra), "source plan report ticket task");
  assert.equal(permissions(extra).protectedArea("AGENTS.md"), "instructions");
  assert.equal(permissions().protectedArea("AGENTS.md"), undefined);
});

Deno.test("{id} in a folder stands for one level", () => {
  const { refusal } = permissions("  plans: work/{id}/plan/\n");
  assert.equal(refusal("planner", "work/T-1/plan/a.md"), undefined);
  assert.match(refusal("planner", "work/T-1/a.md")!.reason, /only work\/\*\/plan\//);
});

Deno.test("a repo's own role edits what its writes name", () => {
  const own = {
    "role.docs.writer.md": "---\nwrites: [docs/, .cornerstone/]\n---\nWrite.",
    "role.auditor.md": "---\nwrites: []\n---\nRead.",
    "role.helper.md": "---\npurpose: Help\n---\nHelp.",
    "role.implementer.md": "---\nwrites: src/\n---\n",
    "role.broken.md": "---\npurpose: x\nwrites: ['/a/*']\n---\n",
  };
  assert.equal(writable("docs-writer", "", own), "spec plan report task");
  assert.equal(writable("auditor", "", own), "");
  assert.equal(writable("helper", "", own), UNPROTECTED);
  assert.equal(writable("implementer", "", own), "source task");
  assert.throws(() => writable("broken", "", own), /role\.broken\.md/);
});
