import assert from "node:assert/strict";
import { rolesIn } from "./role_lines.ts";

const KNOWN = ["implementer", "tester"];

Deno.test("a role is read however its line is written", () => {
  for (
    const line of [
      "Role: Tester",
      "role:tester",
      "    Role: tester",
      "Role: tester (a model)",
      "Role: the tester.",
      "- **Role:** `tester`",
      "> Role : tester",
      "Role:\u00a0tester",
      "Role: implementer\nRole: tester",
      "Role: implementer\n\nSigned-off-by: Ada\n\nRole: tester",
    ]
  ) assert.deepEqual(rolesIn(`Work\n\n${line}\n`, KNOWN), ["tester"], line);
  assert.deepEqual(rolesIn("Work\nRole: tester", KNOWN), ["tester"]);
});

Deno.test("a trailer that names no known role is kept, and prose is not a trailer", () => {
  assert.deepEqual(rolesIn("Work\n\nRole: senior engineer", KNOWN), ["senior engineer"]);
  assert.deepEqual(rolesIn("Work\n\nRole:", KNOWN), [""]);
  for (
    const message of [
      "role: add an admin",
      "Add users\n\nFor example:\n\n    - role: user\n      content: Hello",
      "Add users\n\nRole: what a user may do.\n\nCloses #1",
    ]
  ) assert.deepEqual(rolesIn(message, KNOWN), [], message);
});

Deno.test("a squash keeps the role of each message", () => {
  for (const second of ["Test it", "test: add one", "* Test it"]) {
    const message = `Code\n\nRole: implementer\nActor: agent\n\n${second}\n\nRole: tester`;
    assert.deepEqual(rolesIn(message, KNOWN), KNOWN, second);
  }
});
