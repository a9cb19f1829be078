// The commands that each kind of project is usually checked with.
import { isRecord, valueAt } from "../platform/data.ts";
import { parseJson } from "../platform/json_edit.ts";
import type { CommandKey, Commands } from "./answers.ts";

/** One project's folder. Paths are relative to it. */
export interface Folder {
  /** The files below it that match. */
  find(pattern: RegExp): string[];
  /** Empty if the file is absent or cannot be read. */
  read(path: string): string;
}

interface Toolchain {
  /** The name of a file that shows such a project. */
  marker: RegExp;
  commands(folder: Folder, has: (pattern: RegExp) => boolean): Commands;
}

const TASK_NAMES: [CommandKey, string[]][] = [
  ["lint", ["lint:check", "lint"]],
  ["typecheck", ["typecheck", "type-check", "check:types", "check-types", "tsc"]],
  ["test_unit", ["test:unit", "test-unit", "test"]],
];

const PACKAGE_MANAGERS = [
  { name: "pnpm", lock: /^pnpm-(?:lock|workspace)\.yaml$/, install: "pnpm install" },
  { name: "yarn", lock: /^yarn\.lock$/, install: "yarn install" },
  { name: "bun", lock: /^bun\.lockb?$/, install: "bun install" },
  { name: "npm", lock: /^package-lock\.json$/, install: "npm ci" },
];

const IN_EACH_WORKSPACE: Record<string, (script: string) => string> = {
  npm: (script) => `npm run ${script} --workspaces --if-present`,
  pnpm: (script) => `pnpm -r run ${script}`,
  bun: (script) => `bun run --filter '*' ${script}`,
};

export const TOOLCHAINS: Toolchain[] = [
  { marker: /^package\.json$/, commands: nodeCommands },
  { marker: /^deno\.jsonc?$/, commands: denoCommands },
  {
    marker: /^(?:pyproject\.toml|setup\.py|setup\.cfg|pytest\.ini|requirements[\w-]*\.txt)$/,
    commands: pythonCommands,
  },
  {
    marker: /^go\.mod$/,
    commands: (_, has) => ({
      install: "go mod download",
      lint: has(/^\.golangci\./) ? "golangci-lint run" : "go vet ./...",
      test_unit: "go test ./...",
    }),
  },
  {
    marker: /^Cargo\.toml$/,
    commands(folder): Commands {
      const all = /^\[workspace\]/m.test(folder.read("Cargo.toml")) ? " --workspace" : "";
      return { lint: `cargo clippy${all}`, test_unit: `cargo test${all}` };
    },
  },
  {
    marker: /^Gemfile$/,
    commands: (_, has) => ({
      install: "bundle install",
      lint: when(has(/^\.rubocop\.yml$/), "bundle exec rubocop"),
      test_unit: when(has(/^spec\//), "bundle exec rspec") ??
        when(has(/^test\//) && has(/^Rakefile$/), "bundle exec rake test"),
    }),
  },
  {
    marker: /^pom\.xml$/,
    commands: (_, has) => ({ test_unit: `${has(/^mvnw$/) ? "./mvnw" : "mvn"} test` }),
  },
  {
    marker: /^(?:build|settings)\.gradle(?:\.kts)?$/,
    commands: (_, has) => ({ test_unit: `${has(/^gradlew$/) ? "./gradlew" : "gradle"} test` }),
  },
  {
    marker: /^composer\.json$/,
    commands: (_, has) => ({
      install: "composer install",
      typecheck: when(has(/^phpstan\.neon/), "vendor/bin/phpstan analyse"),
      test_unit: when(has(/^phpunit\.xml/), "vendor/bin/phpunit"),
    }),
  },
  { marker: /^[^/]+\.slnx?$/, commands: () => ({ test_unit: "dotnet test" }) },
  { marker: /^mix\.exs$/, commands: () => ({ install: "mix deps.get", test_unit: "mix test" }) },
  { marker: /^Package\.swift$/, commands: () => ({ test_unit: "swift test" }) },
];

/** The targets of a Makefile or justfile, which say what the team itself runs. */
export function taskRunnerCommands(folder: Folder): Commands {
  const recipes = (runner: string, file: RegExp): Commands => {
    const text = folder.find(file).map(folder.read).join("\n");
    const names = [...text.matchAll(/^([\w-]+) *:(?!=)/gm)].map((match) => match[1]);
    return tasks(names, (name) => `${runner} ${name}`);
  };
  return { ...recipes("just", /^\.?justfile$/i), ...recipes("make", /^(?:GNU)?makefile$/i) };
}

function nodeCommands(folder: Folder, has: (pattern: RegExp) => boolean): Commands {
  const manifest = jsonOf(folder, "package.json");
  const named = String(valueAt(manifest, "packageManager")).split("@")[0];
  const manager = PACKAGE_MANAGERS.find(({ name, lock }) => name === named || has(lock));
  const name = manager?.name ?? "npm";
  const isWorkspace = valueAt(manifest, "workspaces") || has(/^pnpm-workspace\.yaml$/);
  const members = isWorkspace && IN_EACH_WORKSPACE[name] ? folder.find(/\/package\.json$/) : [];
  const run = (script: string): string =>
    script === "test" && name !== "bun" ? `${name} test` : `${name} run ${script}`;
  return {
    install: manager?.install ?? "npm install",
    typecheck: when(
      has(/^tsconfig\.json$/) && valueAt(manifest, "devDependencies.typescript") !== undefined,
      "npx tsc --noEmit",
    ),
    ...tasks(members.flatMap((path) => scriptsOf(jsonOf(folder, path))), IN_EACH_WORKSPACE[name]),
    ...tasks(scriptsOf(manifest), run),
  };
}

function denoCommands(folder: Folder): Commands {
  const manifest = jsonOf(folder, folder.find(/^deno\.jsonc?$/)[0]);
  return {
    lint: "deno lint",
    test_unit: "deno test",
    ...tasks(scriptsOf(manifest, "tasks"), (name) => `deno task ${name}`),
  };
}

function pythonCommands(folder: Folder, has: (pattern: RegExp) => boolean): Commands {
  const settings = folder.find(/^(?:pyproject\.toml|setup\.cfg|tox\.ini|requirements.*\.txt)$/)
    .map(folder.read).join("\n");
  const uses = (tool: string): boolean =>
    new RegExp(`\\b${tool}\\b`).test(settings) || has(new RegExp(`^\\.?${tool}(?:config)?\\b`));
  const manager = ["uv", "poetry", "pdm"].find((name) => has(new RegExp(`^${name}\\.lock$`)));
  const run = manager ? `${manager} run ` : "";
  const python = manager ? `${run}python` : "python3";
  const isPytest = uses("pytest") || has(/(?:^|\/)conftest\.py$/) ||
    folder.find(/(?:^|\/)test_[^/]*\.py$/).slice(0, 1)
      .some((path) => !folder.read(path).includes("unittest"));
  const start = has(/^tests\/test[^/]*\.py$/) && !has(/^tests\/__init__\.py$/) ? " -s tests" : "";
  return {
    install: when(manager !== undefined, manager === "uv" ? "uv sync" : `${manager} install`) ??
      when(has(/^requirements\.txt$/), "pip install -r requirements.txt") ??
      when(has(/^(?:pyproject\.toml|setup\.py)$/), "pip install -e ."),
    lint: when(uses("ruff"), `${run}ruff check .`) ?? when(uses("flake8"), `${run}flake8`),
    typecheck: when(uses("mypy"), `${run}mypy .`) ?? when(uses("pyright"), `${run}pyright`),
    test_unit: when(has(/^manage\.py$/) && !uses("pytest"), `${python} manage.py test`) ??
      when(isPytest, `${python} -m pytest`) ??
      when(has(/(?:^|\/)test[^/]*\.py$/), `${python} -m unittest discover${start}`),
  };
}

function tasks(names: readonly string[], run: (name: string) => string): Commands {
  return Object.fromEntries(TASK_NAMES.flatMap(([key, usual]) => {
    const name = usual.find((candidate) => names.includes(candidate));
    return name ? [[key, run(name)]] : [];
  }));
}

/** Leaves out npm's placeholder, and scripts that rewrite files or never end: a gate runs them. */
function scriptsOf(manifest: unknown, key: string = "scripts"): string[] {
  const scripts = valueAt(manifest, key);
  return Object.entries(isRecord(scripts) ? scripts : {})
    .filter(([, run]) =>
      !/no test specified|--(?:fix|write|watch(?:All)?)(?![\w=-])/.test(`${run}`)
    )
    .map(([name]) => name);
}

function jsonOf(folder: Folder, path: string): unknown {
  try {
    return parseJson(folder.read(path), path).data;
  } catch {
    // Another tool's broken file only means that less is detected.
    return undefined;
  }
}

function when(condition: boolean, command: string): string | undefined {
  return condition ? command : undefined;
}
