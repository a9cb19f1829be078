import assert from "node:assert/strict";
import { validate } from "./schema.ts";
import * as v from "./valibot.ts";
import { parseYaml } from "./yaml.ts";

Deno.test("a key near a known one is an error, a warning or an argument, by the kind of map", () => {
  const entries = { name: v.string() };
  const levels = [
    v.strictObject(entries),
    v.looseObject(entries),
    v.objectWithRest(entries, v.unknown()),
  ]
    .map((schema) =>
      validate(schema, parseYaml("name: a\nnames: [b]\n", "f")).problems.map(({ level, line }) =>
        `${level} ${line}`
      )
    );
  assert.deepEqual(levels, [["error 2"], ["warning 2"], []]);
});

Deno.test("a value reads as it was spelt where text is wanted", () => {
  const schema = v.looseObject({ version: v.string(), owner: v.string(), count: v.number() });
  assert.deepEqual(
    validate(schema, parseYaml('version: 1.10\nowner: no\ncount: "3"\n', "f")).value,
    { version: "1.10", owner: "no", count: 3 },
  );
});
