import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { findBlock, markersFor } from "../markdown/blocks.ts";
import { parseMarkdown } from "../markdown/document.ts";
import { sectionText, splitSections } from "../markdown/sections.ts";
import { completeLocators } from "./old_locators.ts";
import { bodyMark, locateSection, sectionLocator } from "./section_locator.ts";
import { placeSection } from "./section_place.ts";
import { cutSection, editSections, restoreSection } from "./section_removal.ts";

const locatorsOf = (text) => splitSections(text, 2).map((one) => sectionLocator(text, one, 2));
const textOf = (text, locator) => {
  const section = locateSection(text, locator);
  return section && sectionText(text, section).trim();
};

/** A file, with the archives of what was cut from it. */
function archived(text) {
  const root = Deno.makeTempDirSync();
  const folder = join(root, ".cornerstone/retired");
  Deno.mkdirSync(folder, { recursive: true });
  return {
    text,
    cut(name, locator) {
      const { after, piece } = cutSection(root, "a.md", this.text, locator);
      const archive = JSON.stringify({ removal: { pieces: [piece] } });
      Deno.writeTextFileSync(join(folder, `${name}.json`), archive);
      this.text = after;
    },
    restore(name) {
      const path = join(folder, `${name}.json`);
      const [piece] = JSON.parse(Deno.readTextFileSync(path)).removal.pieces;
      this.text = restoreSection(root, this.text, piece);
      assert.equal(restoreSection(root, this.text, piece), this.text, "a second restore");
      Deno.removeSync(path);
    },
    [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }),
  };
}

const HEADINGS = ["## A", "## B", "# A", "\nC\n---", "\n<!-- -->\n  ## D"];
const OWN = ["", "text 😀", "- item", "### a", "1. ```sh\n   ## no\n   ```", "~~~\n## no\n~~~"];
const FOREIGN = [
  "@other.md",
  "<!--\n## Off\n-->",
  "<!-- x begin -->\n## X\n<!-- x end -->",
  "<!-- trk-v1 -->\n## T\n<!-- end-trk -->",
  "<acme-rules>\n## R\n</acme-rules>",
];
const BLOCK = "<!-- stone:begin r -->\n\n## Ours\n\n<!-- stone:end r -->";
const files = fc.tuple(
  fc.array(
    fc.tuple(
      fc.constantFrom(...HEADINGS),
      fc.array(fc.constantFrom(...OWN, ...OWN, ...FOREIGN), { maxLength: 3 }),
    ),
    { minLength: 2, maxLength: 6 },
  ),
  fc.nat(6),
  fc.constantFrom("\n", "\r\n"),
).map(([sections, at, eol]) =>
  sections.map(([heading, parts], n) => [heading, `Rule ${n}.`, ...parts].join("\n"))
    .toSpliced(at, 0, BLOCK).join("\n").replaceAll("\n", eol)
);
const order = fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 });

Deno.test("cuts leave all else as it was, and come back in any order to the byte", async () => {
  const words = (text) => text?.replace(/\s+/g, " ").trim();
  const theirs = (text) => [
    FOREIGN.map((part) => text.replaceAll("\r", "").split(part).length),
    parseMarkdown(text).comments.map(({ content }) => content).filter((said) => said.trim()),
    findBlock(text, markersFor("a.md", "r"), "a.md").content,
  ];
  await fc.assert(
    fc.property(files, order, order, fc.nat(5), (text, going, coming, spared) => {
      const locators = locatorsOf(text);
      const cut = going.filter((n) => n < locators.length).slice(spared % 3);
      using file = archived(text);
      cut.forEach((n, step) => {
        file.cut(n, locators[n]);
        locators.forEach((locator, other) => {
          const gone = cut.slice(0, step + 1).includes(other);
          const found = words(textOf(file.text, locator));
          // The heading of a group may stay for the sections under it.
          if (gone) assert.ok(found === undefined || found === "# A", found);
          else assert.equal(found, words(textOf(text, locator)));
        });
        assert.deepEqual(theirs(file.text), theirs(text));
      });
      const together = editSections(text, "a.md", cut.map((n) => ({ locator: locators[n] })));
      const ungrouped = (left) => words(left.replace(/^# A\s/gm, ""));
      assert.equal(ungrouped(together), ungrouped(file.text));
      for (const n of coming) if (cut.includes(n)) file.restore(n);
      assert.equal(file.text, text);
    }),
    { seed: 12, numRuns: 150 },
  );
});

Deno.test("several sections are cut and replaced at once", () => {
  const text = "## A\r\n\r\nOne.\r\n\r\n## A\r\n\r\nOne.\r\n\r\n## B\r\nTwo.\r\n## C\r\nThree.\r\n";
  const [first, second, third] = locatorsOf(text);
  assert.equal(
    editSections(text, "a.md", [{ locator: first }, { locator: third, text: "## B\nNew." }, {
      locator: second,
    }]),
    "## B\r\nNew.\r\n\r\n## C\r\nThree.\r\n",
  );
});

Deno.test("a fence that never closes does not take the sections below it", () => {
  const text = "## A\n\n```sh\nmake\n\n## B\n\nTwo.\n";
  using file = archived(text);
  assert.throws(
    () => file.cut("a", locatorsOf(text)[0]),
    ({ problems }) => /fence is not closed/.test(problems[0].message),
  );
});

Deno.test("one of two equal sections comes back after an edit", () => {
  const text = "## A\n\nOne.\n\n## A\n\nOne.\n\n## B\n\nTwo.\n";
  using file = archived(text);
  file.cut("a", locatorsOf(text)[1]);
  file.text = file.text.replace("Two", "Second");
  file.restore("a");
  assert.equal(file.text, text.replace("Two", "Second"));
});

const GROUPS = "# API\n\nPython.\n\n## Lint\n\nRuff.\n\n# Web\n\nReact.\n\n## Test\n\nVitest.\n";

Deno.test("a heading stays for the sections under it, and gets its text back", () => {
  const web = locatorsOf(GROUPS)[2];
  using file = archived(GROUPS);
  file.cut("web", web);
  assert.equal(file.text, GROUPS.replace("React.\n\n", ""));
  assert.equal(editSections(GROUPS, "a.md", [{ locator: web }]), file.text);
  file.text = file.text.replace("Ruff", "Black");
  file.restore("web");
  assert.equal(file.text, GROUPS.replace("Ruff", "Black"));
  const titled = "# Shop\n\nHello.\n\n## A\n\nOne.\n";
  assert.equal(
    editSections(titled, "a.md", [{ locator: locatorsOf(titled)[0] }]),
    "## A\n\nOne.\n",
  );
});

Deno.test("a section comes back under its heading, though a new group has come between", () => {
  using file = archived(GROUPS);
  file.cut("lint", locatorsOf(GROUPS)[1]);
  const added = (text) => text.replace("# Web", "# App\n\nSwift.\n\n# Web");
  file.text = added(file.text);
  file.restore("lint");
  assert.equal(file.text, added(GROUPS));
});

const SIX = `# Shop\n\nHello.\n${[..."ABCDEF"].map((n) => `\n## ${n}\n\nRule ${n}.\n`).join("")}`;

Deno.test("sections keep their order through edits between any two steps", async () => {
  const edits = fc.array(fc.boolean(), { minLength: 12, maxLength: 12 });
  await fc.assert(
    fc.property(order, order, edits, fc.nat(4), (going, coming, edited, spared) => {
      const locators = locatorsOf(SIX).filter(({ section }) => section !== "C");
      const cut = going.slice(spared);
      using file = archived(SIX);
      const steps = [
        ...cut.map((n) => () => file.cut(n, locators[n])),
        ...coming.filter((n) => cut.includes(n)).map((n) => () => file.restore(n)),
      ];
      steps.forEach((step, at) => {
        step();
        assert.doesNotMatch(file.text, /\n\n$|\n\n\n/);
        if (edited[at]) file.text = file.text.replace("Rule C", "Rule C!");
      });
      assert.equal(file.text.replaceAll("!", ""), SIX);
    }),
    { seed: 12, numRuns: 100 },
  );
});

Deno.test("a section finds its place when its follower is retitled or deleted", () => {
  for (
    const [at, from, to] of [
      [2, "## C", "## New"],
      [2, "## C\n\nRule C.\n\n", ""],
      [0, "## A\n\nRule A.\n\n", ""],
    ]
  ) {
    using file = archived(SIX);
    file.cut("a", locatorsOf(SIX)[at]);
    file.text = file.text.replace(from, to);
    file.restore("a");
    assert.equal(file.text, SIX.replace(from, to));
  }
});

Deno.test("a section of release 2.0.0 finds its place when its follower is archived too", () => {
  const piece = (section, above) => (
    { locator: { section }, above, text: `## ${section}\n\nRule ${section}.\n\n` }
  );
  const [a, b] = [piece("A", "B"), piece("B", "C")];
  const left = SIX.replace(a.text + b.text, "");
  assert.equal(placeSection(placeSection(left, a, [a, b]), b, [b]), SIX);
});

const API = "## Testing\n\nRun pytest for the API.";
const WEB = "## Testing\n\nRun vitest for the web app.";
const more = (section) => `${section} Always.`;

/** What release 2.0.0 stored for these sections. */
function oldLocators(...sections) {
  const entries = sections.map((text, at) => {
    const section = /^#+ (.*)/.exec(text)[1];
    const nth = sections.slice(0, at + 1).filter((one) => one.startsWith(`## ${section}\n`)).length;
    const locator = { section, depth: 2, nth: nth > 1 ? nth : undefined, body: bodyMark(text) };
    return { files: ["a.md"], locator };
  });
  completeLocators(entries);
  return entries.map(({ locator }) => locator);
}

Deno.test("a component is never its namesake", () => {
  for (const locators of [locatorsOf(`${API}\n\n${WEB}\n`), oldLocators(API, WEB)]) {
    const found = (...parts) => locators.map((locator) => textOf(parts.join("\n\n"), locator));
    assert.deepEqual(found(WEB), [undefined, WEB]);
    assert.deepEqual(found(WEB, API), [API, WEB]);
    assert.deepEqual(found(WEB, more(API)), [more(API), WEB]);
    assert.deepEqual(found(more(API), more(WEB)), [more(API), more(WEB)]);
    assert.deepEqual(found(more(WEB)), [undefined, undefined]);
    assert.deepEqual(found("## Testing\n\nNew.", API, WEB), [API, WEB]);
  }
  const [api] = locatorsOf(`${API}\n\n${WEB}\n`);
  assert.equal(textOf(`${more(WEB)}\n\n${more(API)}`, api), more(API));
});

Deno.test("a section is followed through a new title, an edit or a move, and no further", () => {
  const [, api] = locatorsOf(`# API\n\n${API}\n`);
  const retitled = API.replace("Testing", "Tests");
  assert.equal(textOf(`# API\n\n${WEB}\n\n${retitled}`, api), retitled);
  assert.equal(textOf("# API\n\n## Testing\n\nAll new.", api), "## Testing\n\nAll new.");
  assert.equal(textOf(`# Server\n\n${more(API)}`, api), more(API));
  assert.equal(textOf(`# Web\n\n${WEB}`, api), undefined);
  const copies = ["## A\n\nSee README.", "## B\n\nSee README."];
  for (const [a] of [locatorsOf(copies.join("\n\n")), oldLocators(...copies)]) {
    assert.equal(textOf(copies[1], a), undefined);
  }
});

Deno.test("what release 2.0.0 adopted inside a comment or a block stays, and is cut alone", () => {
  for (const [open, close] of [["<!--", "-->"], ["<acme-rules>", "</acme-rules>"]]) {
    const text = `## A\n\nOne.\n\n${open}\n## B\n\nTwo.\n${close}\n\n## C\n\nThree.\n`;
    const [a, b] = oldLocators(`## A\n\nOne.\n\n${open}`, `## B\n\nTwo.\n${close}`);
    assert.deepEqual([textOf(text, a), textOf(text, b)], ["## A\n\nOne.", "## B\n\nTwo."]);
    using file = archived(text);
    file.cut("b", b);
    assert.match(file.text, new RegExp(`One.\\s+${open}\\s+${close}\\s+## C`));
    file.restore("b");
    assert.equal(file.text, text);
  }
});

Deno.test("a deleted section of release 2.0.0 is not its namesake in a managed block", () => {
  const [api] = oldLocators(API);
  assert.equal(textOf(`<!-- x:begin -->\n${WEB}\n<!-- x:end -->\n`, api), undefined);
});

Deno.test("the top of a block that release 2.0.0 adopted stays, without its marker", () => {
  const top = "<acme-rules>\nRead this.\n\n";
  const locator = { section: "", depth: 2, body: bodyMark(top) };
  assert.equal(textOf(`${top}## A\n\nOne.\n</acme-rules>\n`, locator), "Read this.");
});
