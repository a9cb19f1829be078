import assert from "node:assert/strict";
import { join, posix } from "node:path";
import { listFolder, walkFiles } from "../src/platform/files.ts";
import { PROJECT } from "./support/repo.ts";

const SOURCES = walkFiles(join(PROJECT, "src")).map((path) => ({
  path,
  text: Deno.readTextFileSync(join(PROJECT, "src", path)),
}));

/** Each import of the product's code, static or dynamic, with a relative one resolved in `src/`. */
const IMPORTS = SOURCES.filter(({ path }) => /(?<!_test)\.ts$/.test(path))
  .flatMap(({ path, text }) =>
    [...text.matchAll(/(?:^(?:(?:import|export|\}).* from|import) |\bimport\()"([^"\s]+)"/gm)]
      .map(([, name]) => {
        const local = name.startsWith(".");
        return { from: path, local, to: local ? posix.join(posix.dirname(path), name) : name };
      })
  );

const areaOf = (path: string): string => path.split("/")[0];
const show = ({ from, to }: { from: string; to: string }): string => `${from} imports ${to}`;
const CROSSINGS = IMPORTS.filter(({ from, to, local }) => local && areaOf(from) !== areaOf(to));

Deno.test("imports point from cli to the areas to platform", () => {
  assert.ok(CROSSINGS.length > 20, "The scan found too few imports to be working");
  const wrong = CROSSINGS.filter(({ from, to }) =>
    areaOf(from) === "platform" || ["cli", ".."].includes(areaOf(to))
  );
  assert.deepEqual(wrong.map(show), []);
});

Deno.test("the areas form no cycle", () => {
  const clear = new Set<string>();
  const visit = (area: string, trail: typeof CROSSINGS): void => {
    if (clear.has(area)) return;
    const start = trail.findIndex(({ from }) => areaOf(from) === area);
    assert.equal(start, -1, `A cycle:\n${trail.slice(start).map(show).join("\n")}`);
    for (const edge of CROSSINGS.filter(({ from }) => areaOf(from) === area)) {
      visit(areaOf(edge.to), [...trail, edge]);
    }
    clear.add(area);
  };
  for (const area of listFolder(join(PROJECT, "src"))) visit(area, []);
});

Deno.test("src names no harness", () => {
  // The scripted harness is stone's own. "cursor" is also a plain word, so it counts as a name
  // only when written as one.
  const words = listFolder(join(PROJECT, "adapters")).map((id) => id.split("-")[0])
    .filter((word) => !["scripted", "cursor"].includes(word));
  const name = new RegExp([...words, "anthropic", "openai", `["'/]\\.?cursor["'/]`].join("|"), "i");
  const found = SOURCES.flatMap(({ path, text }) =>
    text.split("\n").flatMap((line, index) =>
      name.test(line) || /\bCursor\b/.test(line) ? [`${path}:${index + 1}: ${line.trim()}`] : []
    )
  );
  assert.deepEqual(found, []);
});

Deno.test("src imports no built-in that slows the start", () => {
  const slow = IMPORTS.filter(({ from, to }) =>
    /^node:(?!path|url$)/.test(to) && from !== "cli/_script_loader.ts"
  );
  assert.deepEqual(slow.map(show), []);
});
