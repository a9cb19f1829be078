import assert from "node:assert/strict";
import { join, posix } from "node:path";
import { groupBy } from "../src/platform/data.ts";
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

/** The lines of the product's code that match, each after its path and number. */
function linesMatching(pattern: RegExp): string[] {
  return SOURCES.filter(({ path }) => !path.endsWith("_test.ts")).flatMap(({ path, text }) =>
    text.split("\n").flatMap((line, index) =>
      pattern.test(line) ? [`${path}:${index + 1}: ${line.trim()}`] : []
    )
  );
}

/** From the bottom. Every other folder is an area, which stands between `harness` and `cli`. */
const LAYERS: Record<string, number> = {
  platform: 0,
  markdown: 1,
  git: 1,
  ui: 1,
  core: 2,
  shell: 2.5,
  harness: 3,
  cli: 5,
  "..": 6,
};
const AREA_LAYER = 4;

/** The imports of the first cycle among the groups that `groupOf` sorts the files into. */
function findCycle(groupOf: (path: string) => string): string[] {
  const edges = groupBy(
    IMPORTS.filter(({ from, to, local }) => local && groupOf(from) !== groupOf(to)),
    ({ from }) => groupOf(from),
  );
  const clear = new Set<string>();
  const visit = (group: string, trail: typeof IMPORTS): string[] | undefined => {
    if (clear.has(group)) return undefined;
    const start = trail.findIndex(({ from }) => groupOf(from) === group);
    if (start >= 0) return trail.slice(start).map(show);
    for (const edge of edges.get(group) ?? []) {
      const cycle = visit(groupOf(edge.to), [...trail, edge]);
      if (cycle) return cycle;
    }
    clear.add(group);
    return undefined;
  };
  return [...edges.keys()].map((group) => visit(group, [])).find(Boolean) ?? [];
}

Deno.test("imports point down the layers, or from one area to another", () => {
  assert.ok(CROSSINGS.length > 20, "The scan found too few imports to be working");
  const layerOf = (path: string): number => LAYERS[areaOf(path)] ?? AREA_LAYER;
  const wrong = CROSSINGS.filter(({ from, to }) =>
    layerOf(to) > layerOf(from) || (layerOf(to) === layerOf(from) && layerOf(to) !== AREA_LAYER)
  );
  assert.deepEqual(wrong.map(show), []);
});

Deno.test("the areas form no cycle", () => {
  assert.deepEqual(findCycle(areaOf), []);
});

Deno.test("no code reads the text of an error or a finding", () => {
  const matches =
    /(?:\.(?:message|hint|said)|messageOf\(\w+\))\??(?:\.(?:includes|startsWith|endsWith|match)\(| [!=]== ")|\.test\((?:\w+\.(?:message|hint|said)|hint|messageOf)\b/;
  assert.deepEqual(linesMatching(matches), []);
});

Deno.test("the files form no cycle, even through types or lazy imports", () => {
  assert.deepEqual(findCycle((path) => path), []);
});

Deno.test("only src/git starts git", () => {
  const outside = IMPORTS.filter(({ from, to }) => to === "git/run.ts" && areaOf(from) !== "git");
  assert.deepEqual(outside.map(show), []);
  const starts = linesMatching(/(?:Command\(|\[|^\s*)"git",/);
  assert.deepEqual(starts.filter((line) => areaOf(line) !== "git"), []);
});

Deno.test("every property test waits for its result", () => {
  const tests = ["src", "tests"].flatMap((top) =>
    walkFiles(join(PROJECT, top)).filter((path) => path.endsWith("_test.ts")).map((path) =>
      join(top, path)
    )
  );
  const unawaited = tests.filter((path) =>
    /^\s*fc\.assert\(/m.test(Deno.readTextFileSync(join(PROJECT, path)))
  );
  assert.deepEqual(unawaited, []);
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
