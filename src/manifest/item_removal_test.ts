import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseSettings } from "../platform/settings_text.ts";
import { cutItem, restoreItem } from "./item_removal.ts";
import { entryLocator } from "./map_entries.ts";

const cut = (path, text, name) => cutItem(path, text, entryLocator(["servers"], name));
const data = (path, text) => JSON.parse(JSON.stringify(parseSettings(text, path).data));

Deno.test("a server goes from TOML in each way that it can be written", () => {
  const cases = {
    '# Ours\nm = 1\n\n[servers.a]\nc = "x" # why\n\n[servers.a.env]\nK = "v"\n\n# B\n[servers.b]\nc = "y"\n':
      '# Ours\nm = 1\n\n# B\n[servers.b]\nc = "y"\n',
    '[servers."a"]\ns = """\n[servers.b]\n"""\n[other]\nk = 1\n[[servers.a.tools]]\nn = 1':
      "[other]\nk = 1\n",
    '[servers]\na = { c = "x" }\nab = { c = "y" }\n': '[servers]\nab = { c = "y" }\n',
    'servers.a.c = "x"\nm = 1\nservers.a.args = [\n  "1",\n]\n': "m = 1\n",
    "servers = { a = { c = 1 }, b = { c = 2 } }\n": "servers = { b = { c = 2 } }\n",
    "servers = { b = { c = 2 }, a = { c = 1 } }\n": "servers = { b = { c = 2 } }\n",
  };
  for (const [before, after] of Object.entries(cases)) {
    assert.equal(cut("c.toml", before, "a").after, after);
  }
  assert.equal(cut("c.toml", "[servers.ab]\nc = 1\n", "a"), undefined);
});

Deno.test("a server that JSON names twice goes both times", () => {
  const { after } = cut("c.json", '{"servers": {"a": 1, "b": 2, "a": 3}}', "a");
  assert.deepEqual(JSON.parse(after), { servers: { b: 2 } });
});

Deno.test("a server does not come back over another of its name", () => {
  const { piece } = cut("c.json", '{"servers": {"a": {"url": "x"}}}', "a");
  assert.throws(() => restoreItem('{"servers": {"a": {"url": "y"}}}', piece), /another entry/);
});

const WRITERS = {
  "c.jsonc": (names) =>
    `{\n  // Ours\n  "servers": {\n${
      names.map((name) => `    "${name}": {\n      "c": "$&" // in ${name}!\n    },\n`).join("")
    }  }\n}\n`,
  "c.toml": (names) =>
    `# Ours\n${names.map((name) => `\n[servers."${name}"]\nc = "$&" # in ${name}!\n`).join("")}`,
};

Deno.test("any server can be cut and put back, with its comments, also after an edit", async () => {
  await fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(WRITERS)),
      fc.shuffledSubarray(["a", "ab", "a.b", "a/b", "x y", "é"], { minLength: 1 }),
      fc.constantFrom("\n", "\r\n"),
      fc.nat(),
      (path, names, eol, pick) => {
        const before = WRITERS[path](names).replaceAll("\n", eol);
        const name = names[pick % names.length];
        const { after, piece } = JSON.parse(JSON.stringify(cut(path, before, name)));
        const others = names.filter((other) => other !== name);
        assert.deepEqual(Object.keys(data(path, after).servers ?? {}), others);
        for (const other of others) assert.ok(after.includes(`in ${other}!`));
        assert.equal(restoreItem(after, piece), before);

        const restored = restoreItem(after.replace("Ours", "Edited"), piece);
        assert.deepEqual(data(path, restored), data(path, before));
        assert.ok(restored.includes(`in ${name}!`) && restored.includes("Edited"));
        assert.equal(restored.split("\n").length, restored.split(eol).length);
        assert.equal(restoreItem(restored, piece), restored);
      },
    ),
    { seed: 12, numRuns: 150 },
  );
});
