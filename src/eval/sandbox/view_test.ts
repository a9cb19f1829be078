import assert from "node:assert/strict";
import * as fc from "fast-check";
import { accessAt, isWithin, type Rule, viewOf } from "./view.ts";

const path = fc.array(fc.constantFrom("a", "ab", "b"), { minLength: 1, maxLength: 4 })
  .map((steps) => `/${steps.join("/")}`);
const rule = fc.record({ path, access: fc.constantFrom("hide", "read", "write") });

Deno.test("the innermost rule decides, and showing a path never undoes hiding it", async () => {
  await fc.assert(
    fc.property(fc.array(rule), path, (rules, asked) => {
      const around = rules.filter((one) => isWithin(one.path, asked));
      const depth = Math.max(...around.map((one) => one.path.length));
      const innermost = around.filter((one) => one.path.length === depth).map((one) => one.access);
      const access = accessAt(viewOf(rules as Rule[], []).rules, asked);
      if (innermost.includes("write")) assert.equal(access, "write");
      else assert.equal(access === "hide", innermost.includes("hide"));
    }),
    { seed: 1 },
  );
});

Deno.test("a link is made again only where its folder is hidden", () => {
  const links = ["/home/a/link", "/home/a/bin/link", "/usr/link"].map((path) => ({
    path,
    target: "x",
  }));
  const rules: Rule[] = [{ path: "/home/a/bin", access: "read" }, {
    path: "/home",
    access: "hide",
  }];
  assert.deepEqual(viewOf(rules, [...links, ...links]).links, [links[0]]);
});
