// What stone tells a person who writes checks, so that they measure what was meant.
import assert from "node:assert/strict";
import { adoptedFor, CHECKS_PATH, RULE } from "./support/enforced.ts";

const checks = (...bodies: string[]): string =>
  `component: ${RULE}\nchecks:\n${
    bodies.map((body, index) => `  - { name: c${index}, ${body} }\n`).join("")
  }`;

Deno.test("a glob that matches only in the top folder is warned of, unless it says so", async () => {
  using repo = await adoptedFor(["claude-code"]);
  repo.write(
    CHECKS_PATH,
    checks(
      "never: { edit: '*.go' }",
      "never: { read: [docs/, '*.{pem,key}'] }",
      "never: { added: TODO, path: 'test_*.py' }",
      "never: { edit: ['./*.go', '**/*.go', 'src/*.go', '**', '*', Makefile] }",
    ),
  );

  const { output } = await repo.ok("check");

  const warned = [...output.matchAll(/:(\d+): warning: "(.*)" matches only in/g)];
  assert.deepEqual(warned.map(([, line, glob]) => `${line} ${glob}`), [
    "3 *.go",
    "4 *.{pem,key}",
    "5 test_*.py",
  ]);
  assert.match(output, /Write "\*\*\/\*\.go" for every folder/);
  assert.match((await repo.ok("usage")).stderr, /"\*\.go" matches only in/);
});

Deno.test("a review offers the hook only where it could enforce an accepted check", async () => {
  using repo = await adoptedFor(["claude-code"]);
  const review = async () => (await repo.ok("review", RULE)).stdout;
  assert.match(await review(), /--apply --replace-with-hook --dry-run/);
  repo.edit(CHECKS_PATH, (text) => `draft: true\n${text}`);
  assert.doesNotMatch(await review(), /replace-with-hook/);
  repo.write(CHECKS_PATH, checks("always: { run: make }"));
  assert.doesNotMatch(await review(), /replace-with-hook/);
});
