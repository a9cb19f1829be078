import assert from "node:assert/strict";
import type { Commands } from "./answers.ts";
import { detectCommands } from "./detect_commands.ts";
import { detectLanguages, detectSourcePaths, detectTestPaths, ownFiles } from "./detect_paths.ts";

const LAYOUTS: [name: string, files: string, source: string, tests: string][] = [
  ["a package", "shop/a.py tests/test_a.py docs/conf.py setup.py", "shop/", "tests/"],
  ["colocated", "src/a.ts src/a.spec.ts src/b.test.tsx", "src/", "**/*.spec.ts **/*.test.tsx"],
  ["Go with no tests yet", "main.go cmd/x/a.go internal/b.go", "cmd/ internal/", "**/*_test.go"],
  ["flat", "app.py test_app.py", "*.py", "**/test_*.py"],
  ["Maven", "src/main/java/A.java src/test/java/ATest.java", "src/", "src/test/"],
  [".NET", "Shop/A.cs Shop.UnitTests/A.cs", "Shop/", "Shop.UnitTests/"],
  ["Ruby", "lib/a.rb spec/a_spec.rb", "lib/", "spec/"],
  ["a spec that is no test", "src/spec/parse.ts", "src/", ""],
  ["two parts", "api/src/a.py api/tests/a.py web/a.js", "api/src/ web/", "api/tests/"],
  [
    "a monorepo",
    [..."abcd"].map((name) => `packages/${name}/src/i.ts packages/${name}/test/i.ts`).join(" "),
    "packages/*/src/",
    "**/test/",
  ],
  ["others' code", "src/a.js vendor/x/tests/a.js .tool/test/a.js evals/x/tests/a.js", "src/", ""],
  ["brackets in a name", "app/[id]/__tests__/a.tsx app/a.tsx", "app/", "app/?id?/__tests__/"],
];

Deno.test("source and test paths are found in common layouts", () => {
  for (const [name, list, source, tests] of LAYOUTS) {
    const files = ownFiles(list.split(" "));
    const found = detectTestPaths(files);
    assert.deepEqual(
      [detectSourcePaths(files, found).join(" "), found.join(" ")],
      [source, tests],
      name,
    );
  }
  assert.deepEqual(detectLanguages(["a.go", "b.py", "c.py", "d.md"]), ["Python", "Go"]);
});

const scripts = (all: Record<string, string>, more = {}) =>
  JSON.stringify({ scripts: all, ...more });

const PROJECTS: [files: Record<string, string>, commands: Commands][] = [
  [{ "README.md": "" }, {}],
  [{ "package.json": "{ broken" }, { install: "npm install" }],
  [
    {
      "package.json": scripts({ test: 'echo "Error: no test specified"', lint: "eslint --fix ." }),
      "package-lock.json": "",
    },
    { install: "npm ci" },
  ],
  [
    {
      "package.json": scripts({ test: "x", "type-check": "tsc" }, { packageManager: "bun@1.2.0" }),
    },
    { install: "bun install", typecheck: "bun run type-check", test_unit: "bun run test" },
  ],
  [
    {
      "package.json": scripts({ lint: "x" }),
      "pnpm-workspace.yaml": "",
      "apps/web/package.json": scripts({ test: "x", lint: "x" }),
    },
    { install: "pnpm install", lint: "pnpm run lint", test_unit: "pnpm -r run test" },
  ],
  [
    { "pyproject.toml": "[tool.ruff]\n[tool.mypy]\n[tool.pytest]", "uv.lock": "" },
    {
      install: "uv sync",
      lint: "uv run ruff check .",
      typecheck: "uv run mypy .",
      test_unit: "uv run python -m pytest",
    },
  ],
  [
    { "setup.py": "", "tests/test_a.py": "import unittest" },
    { install: "pip install -e .", test_unit: "python3 -m unittest discover -s tests" },
  ],
  [
    { "Cargo.toml": "[workspace]", "crates/a/Cargo.toml": "", "Makefile": "X := 1\ntest: build\n" },
    { lint: "cargo clippy --workspace", test_unit: "make test" },
  ],
  [
    { "my api/pom.xml": "", "web/deno.jsonc": "// ours\n{}", "examples/x/go.mod": "" },
    {
      lint: "(cd ./web && deno lint)",
      test_unit: "(cd ./web && deno test) && (cd './my api' && mvn test)",
    },
  ],
];

Deno.test("commands come from the project's own files", () => {
  for (const [files, commands] of PROJECTS) {
    assert.deepEqual(detectCommands(Object.keys(files), (path) => files[path] ?? ""), commands);
  }
});
