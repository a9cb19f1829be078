import assert from "node:assert/strict";
import { skillFiles } from "./skill_files.ts";

const inside = (folder, ...names) => ["SKILL.md", ...names].map((name) => folder + name);

Deno.test("a skill owns a folder that is there for it", () => {
  for (
    const paths of [
      inside(".agents/skills/pdf/", "package.json", "src/a.js"),
      inside("plugins/x/skills/pdf/", "forms.md", "lib/a.py"),
      inside("pdf/", "LICENSE.txt", "references/a.md", "scripts/a.py"),
      ["rules/not-a-skill.md"],
    ]
  ) assert.deepEqual(skillFiles(paths), paths);
});

Deno.test("a SKILL.md among other work owns itself alone", () => {
  for (
    const paths of [
      inside("", "scripts/build.sh"),
      inside("packages/cli/", "package.json", "src/main.js"),
      inside("packages/skills/cli/", "pyproject.toml", "cli.py"),
      inside("src/billing/", "invoice.ts"),
      inside("docs/", "guide.md"),
    ]
  ) assert.deepEqual(skillFiles(paths), [paths[0]]);
  const copy = inside(".agents/skills/cli/", "notes.md");
  assert.deepEqual(skillFiles([...copy, ...inside("cli/", "go.mod")]), [...copy, "cli/SKILL.md"]);
});
