import assert from "node:assert/strict";
import { sectionText, splitSections } from "./sections.ts";

const texts = (text) => splitSections(text, 2).map((section) => sectionText(text, section).trim());

Deno.test("other tools' blocks belong to no section", () => {
  for (
    const [open, close] of [
      ["<!-- BEGIN BEADS INTEGRATION -->", "<!-- END BEADS INTEGRATION -->"],
      ["<!-- OPENSPEC:START -->", "<!-- OPENSPEC:END -->"],
      ["<!-- nx configuration start-->", "<!-- nx configuration end-->"],
      ["<!-- BEGIN_TF_DOCS -->", "<!-- END_TF_DOCS -->"],
      ["<!-- stele:begin - managed block, replaced in place -->", "<!-- stele:end -->"],
      ["<!-- Start of generated text -->", "<!-- End of the generated text -->"],
      ["<!-- trk-instructions-v1 -->", "<!-- end-trk-instructions -->"],
      ["<!-- tracker -->", "<!-- /tracker -->"],
      ["<!-- toc -->", "<!-- tocstop -->"],
      ["<acme-guidelines>", "</acme-guidelines>"],
    ]
  ) {
    const text = `## A\nOne.\n\n${open}\n## Theirs\nText.\n${close}\n\n## B\nTwo.\n`;
    assert.deepEqual(texts(text), ["## A\nOne.", "## B\nTwo."], open);
  }
});

Deno.test("plain comments and tags are the user's text, but no section has half a pair", () => {
  const own = [
    "## A\n<!-- Start here if you are new -->\n<!-- Front matter -->\nOne.",
    "## B\n<!-- TODO: describe the back end -->\n<!-- Front end -->\nTwo.",
    "## C\n<good-example>\n```sh\n\n# not a title\n```\n</good-example>",
  ];
  assert.deepEqual(texts(own.join("\n\n")), own);
  assert.deepEqual(texts("## A\nOne.\n<rules>\n## B\nTwo.\n</rules>\n<!-- x:end -->\n"), [
    "## A\nOne.",
    "## B\nTwo.",
  ]);
});

Deno.test("no section starts in a comment, a list or a fence", () => {
  const build = "## Build\n1. ```sh\n   # make\n   ```\n- ## item";
  assert.deepEqual(texts(`${build}\n\n<!--\n## Off\nOld.\n-->\n\nTests\n---\nRun.\n`), [
    build,
    "Tests\n---\nRun.",
  ]);
});
