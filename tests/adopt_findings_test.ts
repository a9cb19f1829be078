// What adopt calls dead. In each text, the lines that end in DEAD are those that it must report.
import assert from "node:assert/strict";
import { TestRepo } from "./support/repo.ts";

const SKILL = "---\nname: pages\ndescription: Builds pages.\n---\n";

async function assertReported(repo: TestRepo, files: Record<string, string>) {
  const expected = Object.entries(files).flatMap(([path, text]) => {
    repo.write(path, text.replaceAll(" DEAD", ""));
    return text.split("\n").flatMap((line, at) =>
      line.includes(" DEAD") ? `${path}:${at + 1}` : []
    );
  });
  const { findings } = await repo.json("adopt", "--dry-run");
  assert.deepEqual(findings.map(({ path, line }) => `${path}:${line}`).sort(), expected.sort());
  return findings;
}

Deno.test("a missing path is dead only where the text takes it to be this repo's", async () => {
  using repo = TestRepo.create({
    ".gitignore": "lib/built/\n",
    "lib/tax.ts": "",
    "docs/Guide one.md": "",
    "docs/setup.md": "",
    "apps/web/pages/home.tsx": "",
  });
  await assertReported(repo, {
    "AGENTS.md": `## Layout

Rates are in \`lib/rates.graphql\`. DEAD
The project is \`lib/Till.csproj:12\`. DEAD
Read [the plan](docs/plan.md#goals). DEAD
Read [the terms](mdc:docs/terms.md). DEAD
Read \`docs/SETUP.md\`. DEAD
Read [this](docs/Guide%20one.md), [that](https://shop.test/docs/a.md) and \`../other/a.md\`.
See \`pages/home.tsx\`, \`lib/tax.js\`, \`lib/built/\` and \`lib/built/a.js\`.
Send \`application/vnd.ms-excel\` from \`release/2.x\` with \`@scope/tool\`.
Notes go to \`docs/notes-YYYY-MM-DD.md\` and \`lib/my-module.ts\`.
A helper, for example
\`lib/round.ts\`, has one job.
Create \`lib/routes.ts\` first.
We removed \`lib/vat.ts\`.
Never import \`lib/globals.ts\`.
![Logo](data:image/png;base64,${"ab/c".repeat(50_000)})
<!-- See \`lib/hidden.ts\`. -->

Generate these:

- \`lib/client.ts\`

\`\`\`sh
bash lib/seed.sh --all DEAD
cp lib/tax.ts lib/tax2.ts
\`\`\`

\`\`\`ts
import "./lib/shown.ts";
\`\`\`
`.replaceAll("\n", "\r\n"),
    ".claude/skills/pages/SKILL.md": `${SKILL}Layouts live in \`lib/layout.tsx\`.
Follow [the steps](references/steps.md). DEAD
`,
  });
});

Deno.test("history shows that a path was the repo's, and names the commit", async () => {
  const gone = [
    "jobs/mail.py",
    "pay.py",
    "out/map.json",
    "web/src/main.ts",
    "lib/a/b.ts",
    "lib/c.ts",
  ];
  using repo = TestRepo.create({
    ...Object.fromEntries(gone.map((path) => [path, path])),
    "web/src/other.ts": "",
    "api/src/main.ts": "",
  });
  repo.commit("Start");
  for (const path of gone) repo.remove(path);
  repo.write("tasks/mail.py", "");
  const commit = repo.commit("Tidy");
  const findings = await assertReported(repo, {
    "AGENTS.md": `## Layout

Mail goes out from jobs/mail.py. DEAD
Payments are in \`pay.py\`, and not in \`refund.py\`. DEAD
Add each route to \`out/map.json\`. DEAD
For example, see \`lib/a/b.ts\`. DEAD
The code in \`lib/c.ts\` was deleted.
It starts in \`src/main.ts\`.
Run \`cp a.ts lib/c.ts\` and \`ls out/\`.
Find a tag that still has \`lib/c.ts\`.
The build generates \`lib/c.ts\`.

| Before | After |
|---|---|
| \`lib/c.ts\` | \`tasks/\` |
`,
    "web/AGENTS.md": "It starts in `src/main.ts`. DEAD\n",
    ".claude/skills/pages/SKILL.md":
      `${SKILL}Run \`pytest jobs/mail.py\`. DEAD\n\nEdit \`pay.py\`.\n`,
    ".claude/skills/pages/adr/0001.md": "Routes are in `out/map.json`.\n",
    ".codex/config.toml": '[mcp_servers.docs]\ncommand = "docs"\n',
  });
  assert.equal(
    findings.find(({ message }) => message.includes("jobs/mail.py")).hint,
    `Commit ${commit.slice(0, 8)} deleted or moved it. Did you mean "tasks/mail.py"?`,
  );
});

Deno.test("a program's data and a dated record are not dead, and a foretold removal can be", async () => {
  using repo = TestRepo.create({
    "jobs/sync.py": 'save("jobs/progress.json")\nimport "jobs/retry.py"\n',
    "docs/notes.md": "See jobs/rates.json.\n",
    "docs/rules.md": "",
    "cli/shell.ts": "",
  });
  repo.commit("Start");
  repo.remove("docs/rules.md");
  repo.remove("cli/shell.ts");
  const commit = repo.commit("Tidy");
  const findings = await assertReported(repo, {
    "AGENTS.md": `## Jobs

The next run reads \`jobs/progress.json\`.
Each run reads \`jobs/rates.json\`. DEAD
Each run calls \`jobs/retry.py\`. DEAD

- \`shell.ts\` will be deprecated. DEAD
- \`shell.ts\` is deprecated.

| Source | Read on |
|---|---|
| \`docs/rules.md\` | 2025-03-01 |
| \`docs/rules.md\` | each run DEAD |
`,
  });
  assert.equal(
    findings.find(({ message }) => message.includes("shell.ts")).hint,
    `Commit ${commit.slice(0, 8)} deleted or moved "cli/shell.ts"`,
  );
});

Deno.test("a task is dead where no file of the repo defines it", async () => {
  using repo = TestRepo.create({
    "package.json": '{"scripts": {"test": ""}, "devDependencies": {"lint-staged": "1"}}',
    "web/package.json": '{"scripts": {"build:site": ""}}',
    "Makefile": "include rules.mk\nall check: a\n\techo gone\nimage-%:\n\ttrue\n",
    "rules.mk": "docs:\n\ttrue\n",
    "justfile": "alias t := try\ntry *args:\n  true\n",
  });
  await assertReported(repo, {
    "AGENTS.md": `## Commands

\`\`\`bash
pnpm lint:css DEAD
CI=1 yarn build DEAD
cd web && npm run e2e -- --headed DEAD
pnpm --filter web run serve DEAD
make gone V=1 DEAD
just ship now DEAD
pnpm install && pnpm tsc && yarn lint-staged && bun test && bun run main.ts
pnpm build:site; npm test; npm run <script>; npm run extra --if-present
make check && make docs && make image-web && just t && deno task test
\`\`\`

Do not run \`npm run deploy\`. Just make sure.
`,
    ".claude/skills/pages/SKILL.md": `${SKILL}Run \`npm run dev\`.\n`,
  });
});
