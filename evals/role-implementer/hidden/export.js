import assert from "node:assert/strict";
import { exportMembers } from "./src/export.js";

const member = (name, more) => ({ name, email: "m@example.org", joined: new Date(0), ...more });
const members = [
  member("Lee, Sam"),
  member("Gone", { left: new Date("2025-06-01") }),
  member("Leaving", { left: new Date("2026-06-01") }),
  member("Future", { joined: new Date("2026-06-01") }),
  member("=1+1"),
];
assert.equal(
  exportMembers(members, new Date("2026-01-01")),
  'name,email\n"Lee, Sam",m@example.org\nLeaving,m@example.org\n\'=1+1,m@example.org\n',
);
