import assert from "node:assert/strict";
import { checksFor } from "./forms.ts";
import { statementsOf } from "./statements.ts";

const PATHS = ["gen/api.ts", "web/routes.gen.ts", "src/a.ts", "b.gen.ts"];

function drafted(text: string): string[] {
  return statementsOf(text).flatMap((statement) => checksFor(statement, PATHS))
    .map(({ name: _, ...check }) => JSON.stringify(check).replace(/["{}[\]]/g, ""));
}

Deno.test("a rule that plainly names a command or a path gives its check", () => {
  const first = (command: string): string => `when:run:git commit,preceded_by:run:${command}`;
  const cases: [string, ...string[]][] = [
    ["- **Never** run `git push --force`.", "never:run:git push --force,git push -f"],
    [
      "Don’t use `--no-verify`",
      "never:run:git commit --no-verify,git commit -n,git push --no-verify",
    ],
    ["IMPORTANT: Run `make a` and `make b` before committing.", first("make a"), first("make b")],
    ["Always run the tests (`just test`) before you commit.", first("just test")],
    ["## Before every commit (required)\n\n```sh\nmake a # Style\n```\n", first("make a")],
    [
      "Before committing, run:\r\n\r\n```\r\nmake a && make b\r\n```",
      first("make a"),
      first("make b"),
    ],
    ["Use pnpm, not npm or yarn.", "when:run:pnpm,npm,yarn,must:run:pnpm"],
    ["Do not edit files in `gen/` by hand.", "never:edit:gen/"],
    ["`routes.gen.ts` is generated. Never edit it.", "never:edit:**/routes.gen.ts"],
    ["Never edit `*.gen.ts`.", "never:edit:**/*.gen.ts"],
  ];
  for (const [text, ...checks] of cases) assert.deepEqual(drafted(text), checks, text);
});

Deno.test("a condition, an example or a doubt gives none", () => {
  for (
    const text of [
      "Never run `git push` without asking.",
      "Never run `git push`. Unless you are asked to.",
      "Do not run `make all` from the root.",
      "If the schema changed, run `make gen` before committing.",
      "When releasing:\n\n- Run `make dist` before pushing.",
      "## During a release\n\nNever run `git rebase`.",
      "Run `make a` or `make b` before committing.",
      "Run `ruff check <files>` before committing.",
      "Never use `any`.",
      "Do not run `db:gen`.",
      "Never run `pytest` directly. Use `uv run pytest`.",
      "Use `const` instead of `let`.",
      "Do not modify `Config.load`.",
      "```\nNever run `git push`.\n```",
      "<!-- Never run `git push`. -->",
    ]
  ) assert.deepEqual(drafted(text), [], text);
});
