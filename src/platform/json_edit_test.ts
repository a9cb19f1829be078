import assert from "node:assert/strict";
import * as fc from "fast-check";
import { StoneError } from "./errors.ts";
import { blankInside, insertJson, parseJson, removeJson } from "./json_edit.ts";

const plain = (value) => JSON.parse(JSON.stringify(value));
const gap = fc.constantFrom("", " ", "\n", "\n    ", "\r\n\t", ' // a, "b"\n', " /* , ] */ ");
const item = fc.constantFrom("1", '"x//y"', "{}", '{"a": [1]}');
const list = fc.tuple(fc.array(fc.tuple(gap, item, gap), { maxLength: 3 }), fc.boolean(), gap).map(
  ([items, comma, end]) =>
    `[${items.map((parts) => parts.join("")).join(",")}${comma && items.length ? "," : ""}${end}]`,
);

Deno.test("removing an inserted item gives the text back", async () => {
  await fc.assert(
    fc.property(list, gap, (source, before) => {
      const text = `{${before}"list": ${source}}`;
      const old = plain(parseJson(text, "f").data).list;
      const inserted = insertJson(text, ["list"], undefined, { ours: ["a"] });
      assert.deepEqual(plain(parseJson(inserted, "f").data).list, [...old, { ours: ["a"] }]);
      assert.equal(removeJson(inserted, ["list", old.length], blankInside(text, ["list"])), text);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("removing any item keeps the others and every comment", async () => {
  const comments = (text) => text.match(/\/\/ a|\/\* ,/g) ?? [];
  await fc.assert(
    fc.property(list, fc.nat(2), (text, index) => {
      const old = plain(parseJson(text, "f").data);
      fc.pre(index < old.length);
      const result = removeJson(text, [index]);
      assert.deepEqual(plain(parseJson(result, "f").data), old.toSpliced(index, 1));
      assert.deepEqual(comments(result), comments(text));
    }),
    { seed: 2, numRuns: 1000 },
  );
});

Deno.test("nesting past the limit is refused before it is parsed", () => {
  assert.throws(
    () => parseJson("[".repeat(200_000), "f"),
    (error) => error instanceof StoneError && /limit of 64/.test(error.problems[0].message),
  );
});
