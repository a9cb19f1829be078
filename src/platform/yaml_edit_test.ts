import assert from "node:assert/strict";
import * as fc from "fast-check";
import { setAt } from "./data.ts";
import { parseYaml } from "./yaml.ts";
import { toYaml, updateYaml } from "./yaml_edit.ts";

const TEXT = `# top
version: 1.10      # aligned
list: [a,   b]

# about owners
owners:
  default: me # who
  quiet: off
  # solo: later
shared: &shared { x: 1 }
copy: *shared
empty:
last:
  - one # first
  - two
# end
`;

function edited(change) {
  const data = JSON.parse(JSON.stringify(parseYaml(TEXT, "f").data));
  change(data);
  const text = updateYaml(TEXT, data, "f");
  assert.deepEqual(parseYaml(text, "f").data, data);
  return text;
}

Deno.test("an edit changes its own key and no other byte", () => {
  assert.equal(
    edited((data) => data.owners.default = "no"),
    TEXT.replace("default: me", 'default: "no"'),
  );
  assert.equal(edited((data) => data.list.push("c")), TEXT.replace("[a,   b]", "[a, b, c]"));
  assert.equal(edited((data) => data.last.pop()), TEXT.replace("  - two\n", ""));
  assert.equal(
    edited((data) => data.fresh = { day: "2027-01-02" }),
    `${TEXT}fresh:\n  day: "2027-01-02"\n`,
  );
  assert.equal(edited((data) => delete data.list), TEXT.replace("list: [a,   b]\n", ""));
});

const hostile = fc.array(
  fc.constantFrom(
    "a",
    " ",
    "\n",
    ": ",
    "#",
    "- ",
    '"',
    "'",
    "\t",
    "é",
    "yes",
    "1.10",
    "---",
    "*",
    "<<",
    "\\",
  ),
  { maxLength: 8 },
).map((parts) => parts.join(""));

Deno.test("any text can be set anywhere, and every comment stays", async () => {
  const paths = fc.constantFrom(
    ["version"],
    ["list"],
    ["owners", "default"],
    ["owners", "new"],
    ["shared", "x"],
    ["copy", "x"],
    ["empty", "a"],
    ["new", "a"],
  );
  await fc.assert(
    fc.property(paths, hostile, (path, value) => {
      const text = edited((data) => setAt(data, path, value));
      for (const comment of TEXT.match(/#.*/g)) assert.ok(text.includes(comment), comment);
      assert.deepEqual(parseYaml(toYaml({ value }), "f").data, { value });
    }),
    { seed: 3, numRuns: 400 },
  );
});
