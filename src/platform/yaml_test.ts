import assert from "node:assert/strict";
import { StoneError } from "./errors.ts";
import { parseYaml } from "./yaml.ts";

function faultOf(text) {
  try {
    parseYaml(text, "f.yaml");
  } catch (error) {
    assert.ok(error instanceof StoneError, error.message);
    return `${error.problems[0].line}: ${error.problems[0].message}`;
  }
  assert.fail("The text was accepted");
}

Deno.test("YAML 1.1 booleans and merges are read; keys and dates stay text", () => {
  const source = parseYaml(
    "base: &b {on: off, y: n}\nuse: {<<: *b, day: 2026-10-17, v: 1.10}\n",
    "f",
  );
  assert.deepEqual(source.data.use, { on: false, y: "n", day: "2026-10-17", v: 1.1 });
  assert.equal(source.spellingOf(["use", "v"]), "1.10");
});

Deno.test("faults and input past a limit are refused with their line", () => {
  const bomb = [..."abcdefgh"].map((name, i) =>
    `${name}: &${name} [${Array(9).fill(i ? `*${"abcdefgh"[i - 1]}` : "x")}]`
  ).join("\n");
  assert.match(faultOf(bomb), /aliases expand past the limit of 100/);
  assert.match(faultOf(`a: 1\nb: ${"[".repeat(100_000)}`), /^2: The nesting is deeper/);
  assert.match(
    faultOf(Array.from({ length: 80 }, (_, i) => `${" ".repeat(i)}k:`).join("\n")),
    /nesting is deeper/,
  );
  assert.match(faultOf(`a: ${"x".repeat(3 << 20)}`), /limit of 2 MiB/);
  assert.match(faultOf("```yaml\na: 1\n```\n"), /^1: The YAML is inside a Markdown code fence/);
  assert.match(faultOf("a: 1\nb:\u00a02\nc: 3\n"), /^2: A no-break space/);
  assert.match(faultOf("a: &a [*a]"), /refers to itself/);
  assert.match(faultOf("a: 1\nglob: *.ts\n"), /^2: The alias \*\.ts has no anchor/);
  assert.match(faultOf("a: 1\n<<<<<<< HEAD\n"), /^2: The file has a merge conflict/);
  assert.match(faultOf("a: 1\na: 2\n"), /^2: Invalid YAML: Map keys must be unique/);
});
