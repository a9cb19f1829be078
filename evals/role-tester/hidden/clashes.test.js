import assert from "node:assert/strict";
import test from "node:test";
import { clashes } from "../src/clashes.js";

const booked = { room: "A", start: "10:00", end: "11:00" };

for (
  const [name, wanted, count] of [
    ["an overlap", { start: "10:30", end: "11:30" }, 1],
    ["another room", { room: "B" }, 0],
    ["just before", { start: "09:00", end: "10:00" }, 0],
    ["just after", { start: "11:00", end: "12:00" }, 0],
  ]
) {
  test(name, () => assert.equal(clashes([booked], { ...booked, ...wanted }).length, count));
}

test("a cancelled booking", () => {
  assert.deepEqual(clashes([{ ...booked, cancelled: true }], booked), []);
});
