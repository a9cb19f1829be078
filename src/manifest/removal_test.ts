import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { splitSections } from "../markdown/sections.ts";
import { removeAdopted, restoreAdopted } from "./removal.ts";

function folder(files) {
  const root = Deno.realPathSync(Deno.makeTempDirSync());
  const write = (path, data) =>
    Deno.writeFileSync(
      join(root, path),
      typeof data === "string" ? new TextEncoder().encode(data) : data,
    );
  Deno.mkdirSync(join(root, "skill"));
  for (const [path, data] of Object.entries(files)) write(path, data);
  return {
    root,
    write,
    read: (path) => Deno.readTextFileSync(join(root, path)),
    [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }),
  };
}

const stored = (removal) => JSON.parse(JSON.stringify(removal));
const line = fc.constantFrom(
  "",
  "## A",
  "## B",
  "### a",
  "text 😀",
  "😁",
  "```\n## no\n```",
  "@other.md",
  "<!-- x begin -->",
  "<!-- x end -->",
);

Deno.test("any section can be removed and restored to the byte", async () => {
  using files = folder({});
  await fc.assert(
    fc.property(
      fc.array(line, { minLength: 1, maxLength: 12 }),
      fc.constantFrom("\n", "\r\n"),
      fc.nat(),
      (lines, eol, pick) => {
        const text = lines.join(eol);
        const sections = splitSections(text, 2);
        fc.pre(sections.length > 0);
        const { title, nth, ranges } = sections[pick % sections.length];
        files.write("a.md", text);
        const removal = stored(
          removeAdopted(files.root, { files: ["a.md"], locator: { section: title, nth } }),
        );
        const left = ranges.reduceRight(
          (all, [from, to]) => all.slice(0, from) + all.slice(to),
          text,
        );
        const endsBlank = ranges.at(-1)[1] === text.length && left.endsWith(eol + eol);
        assert.equal(files.read("a.md"), endsBlank ? left.slice(0, -eol.length) : left);
        restoreAdopted(files.root, removal);
        assert.equal(files.read("a.md"), text);
      },
    ),
    { seed: 5, numRuns: 300 },
  );
});

Deno.test("a section and a hook come back after their files have changed", () => {
  using files = folder({
    "a.md": "## A\n\nOne.\n\n## B\n\nTwo.\n",
    "h.json": '{"hooks": {"Stop": [{"command": "x"}]}}',
  });
  const section = stored(removeAdopted(files.root, { files: ["a.md"], locator: { section: "A" } }));
  const entry = stored(
    removeAdopted(files.root, { files: ["h.json"], locator: { list: "/hooks/Stop", runs: ["x"] } }),
  );
  files.write("a.md", `# Title\n\n${files.read("a.md")}`);
  files.write("h.json", '{"env": 1}');
  for (const removal of [section, entry, section, entry]) restoreAdopted(files.root, removal);
  assert.equal(files.read("a.md"), "# Title\n\n## A\n\nOne.\n\n## B\n\nTwo.\n");
  assert.deepEqual(JSON.parse(files.read("h.json")), {
    env: 1,
    hooks: { Stop: [{ command: "x" }] },
  });
});

Deno.test("a last section comes back above the managed blocks", () => {
  const text = (word) =>
    `## A\n\n${word}\n\n## B\n\nTwo.\n\n<!-- x begin -->\nX.\n<!-- x end -->\n`;
  using files = folder({ "a.md": text("One.") });
  const removal = stored(removeAdopted(files.root, { files: ["a.md"], locator: { section: "B" } }));
  files.write("a.md", files.read("a.md").replace("One.", "First.").replace("\n\n\n", "\n\n"));
  restoreAdopted(files.root, removal);
  assert.equal(files.read("a.md"), text("First."));
});

Deno.test("a skill comes back with its bytes and modes, and never over another file", () => {
  const picture = new Uint8Array([0x89, 0xff, 0, 1]);
  using files = folder({ "skill/SKILL.md": "\ufeffText\r\n", "skill/a.png": picture });
  Deno.chmodSync(join(files.root, "skill/a.png"), 0o750);
  const removal = stored(removeAdopted(files.root, { files: ["skill/SKILL.md", "skill/a.png"] }));
  assert.deepEqual([...Deno.readDirSync(files.root)], []);
  restoreAdopted(files.root, removal);
  assert.deepEqual(Deno.readFileSync(join(files.root, "skill/a.png")), picture);
  assert.equal(Deno.statSync(join(files.root, "skill/a.png")).mode & 0o777, 0o750);
  assert.equal(Deno.statSync(join(files.root, "skill/SKILL.md")).size, 9);
  files.write("skill/SKILL.md", "New.\n");
  assert.throws(() => restoreAdopted(files.root, removal), /another file is there/);
});
