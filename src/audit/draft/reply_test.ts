import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readReply } from "./reply.ts";

Deno.test("readReply finds objects among prose, fences and slips", () => {
  const cases: [reply: string, ids: unknown[], fault?: RegExp][] = [
    ['Sure! I\'d say "this" {maybe}:\n```json\n[{"id": 1}, {"id": 2}]\n```\nDone :}', [1, 2]],
    ['{"components": [{"id": "a}\\"{"}]}', ['a}"{']],
    ['{"id": "^\\d+\\b",}\n{"id": [1,],}', ["^\\d+\\b", [1]]],
    ['[{"id": 1}, {"id": 2, "more": "cut', [1], /broke off/],
    ['[{"id": 1}, {"id": two}]', [1], /not valid JSON/],
    ["I cannot help with that.", [], /no JSON object with "id". It began: I cannot/],
    [" \n", [], /empty/],
    ["{".repeat(100_000) + '"id"' + "}".repeat(100_000), [], /not valid JSON/],
  ];
  for (const [reply, ids, fault] of cases) {
    const read = readReply(reply, "id");
    assert.deepEqual(read.items.map(({ id }) => id), ids, reply.slice(0, 60));
    assert.match(read.fault ?? "none", fault ?? /^none$/);
  }
});

Deno.test("readReply gives the whole objects of any start of a list, and no others", async () => {
  const lists = fc.array(fc.record({ id: fc.string({ unit: "binary" }) }), { minLength: 1 });
  await fc.assert(
    fc.property(lists, fc.nat(), (list, cut) => {
      const text = JSON.stringify(JSON.parse(JSON.stringify(list)));
      const end = cut % (text.length + 1);
      const whole = list.filter((_, at) => JSON.stringify(list.slice(0, at + 1)).length - 1 <= end);
      assert.equal(
        JSON.stringify(readReply(text.slice(0, end), "id").items),
        JSON.stringify(whole),
      );
    }),
    { seed: 1 },
  );
});
