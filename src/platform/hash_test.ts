import assert from "node:assert/strict";
import { hashFiles } from "./hash.ts";

Deno.test("the manifest hash matches the format's test vector, in path order", () => {
  const a = { path: "a.md", content: "x\n" };
  const b = { path: "B.md", content: "" };
  assert.equal(hashFiles([a]), "3931e001846c14d66081d257a7a6e321a4b232f40a24b45efad1b4580ac718f5");
  assert.equal(hashFiles([a, b]), hashFiles([b, a]));
});
