import assert from "node:assert/strict";
import { parseConfig } from "./config.ts";

const configWith = (lint: string, profiles = "[]") =>
  parseConfig(`framework_version: 2.0.0
harness: any
model_profile: any
profiles: ${profiles}
owners: { default: team }
commands: { lint: ${JSON.stringify(lint)} }
`);

Deno.test("a command that only mentions the mark is in force", () => {
  for (const lint of ["! grep 'TODO(' a", '! rg -F "TODO(" a', "lint # TODO(ann)", "TODO(?!:)"]) {
    const { config, warnings } = configWith(lint);
    assert.deepEqual([config.commands.lint, warnings], [lint, []]);
  }
});

Deno.test("a blank is unset, with a warning if it is part of a value", () => {
  const whole = configWith("TODO(the team's linter, if it's there)");
  assert.deepEqual([whole.config.commands.lint, whole.warnings], [undefined, []]);
  const { config, warnings } = configWith("npm run TODO(script)");
  assert.equal(config.commands.lint, undefined);
  assert.deepEqual(warnings.map(({ line, level }) => [line, level]), [[6, "warning"]]);
});

Deno.test("profiles that are not filled in are not a choice of none", () => {
  assert.throws(() => configWith("lint", "[TODO(choose)]"), /Cannot read/);
});
