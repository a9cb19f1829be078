import { isRecord, valueAt } from "../../platform/data.ts";
import { shellQuote, sortedUnique } from "../../platform/text.ts";
import type { Folder } from "../folder.ts";
import { taskCommands, wholeText } from "../tasks.ts";
import { pythonTasks } from "./python_tasks.ts";
import { type Toolchain, when } from "./toolchain.ts";

const MANAGERS = ["uv", "poetry", "pdm"] as const;
const CHECKERS = ["pytest", "ruff", "flake8", "mypy", "pyright"];
const REQUIREMENTS = /^(?:[\w-]*requirements[\w-]*|requirements\/[\w-]+)\.txt$/;
const MYPY_FILES = /^(?:\.?mypy\.ini|setup\.cfg|pyproject\.toml)$/;

type Manager = typeof MANAGERS[number] | undefined;

const program = (names: string): RegExp =>
  new RegExp(`^(?:(?:uv|poetry|pdm) run (?:--\\S+ )*)?(?:python3? -m )?(?:${names})(?: |$)`);

const task = (names: string): string => `(?:poe|task|pdm run) (?:${names})`;

export const PYTHON: Toolchain = {
  marker: /^(?:pyproject\.toml|setup\.py|setup\.cfg|pytest\.ini|requirements[\w-]*\.txt)$/,
  usual(folder) {
    const settings = folder.find(/^(?:pyproject\.toml|setup\.cfg|tox\.ini)$/)
      .concat(folder.find(REQUIREMENTS)).map(folder.read).join("\n");
    const manager = managerOf(folder);
    const locked = manager ? folder.read(`${manager}.lock`) : "";
    // A manager runs only what its lock file has.
    const isThere = (tool: string): boolean => !locked || locked.includes(`name = "${tool}"`);
    const uses = (tool: string): boolean =>
      isThere(tool) &&
      (mentions(settings, tool) || folder.has(new RegExp(`^\\.?${tool}(?:config)?\\b`)));
    const run = manager ? `${manager} run ` : "";
    const python = manager ? `${run}python` : "python3";
    const isDjango = folder.has(/^manage\.py$/) && !uses("pytest");
    const isPytest = uses("pytest") || isThere("pytest") && (folder.has(/(?:^|\/)conftest\.py$/) ||
          folder.find(/(?:^|\/)test_[^/]*\.py$/).slice(0, 1)
            .some((path) => !folder.read(path).includes("unittest")));
    const isFlat = folder.has(/^tests\/test[^/]*\.py$/) && !folder.has(/^tests\/__init__\.py$/);
    const commands = {
      lint: when(uses("ruff"), `${run}ruff check .`) ?? when(uses("flake8"), `${run}flake8`),
      typecheck: when(uses("mypy"), `${run}mypy${mypyTarget(folder)}`) ??
        when(uses("pyright"), `${run}pyright`),
      test_unit: when(isDjango, `${python} manage.py test`) ??
        when(isPytest, `${python} -m pytest`) ?? when(
          folder.has(/(?:^|\/)test[^/]*\.py$/),
          `${python} -m unittest discover${isFlat ? " -s tests" : ""}`,
        ),
    };
    const { tasks, runner } = pythonTasks(folder);
    const canRun = runner ? isThere(runner.from) : manager === "pdm";
    const prefix = runner ? `${run}${runner.program} ` : run;
    const own = canRun ? taskCommands(tasks, (name) => prefix + name) : {};
    const called = Object.values(own).map((line) => wholeText(tasks, line.slice(prefix.length)));
    const text = [...Object.values({ ...commands, ...own }), ...called].join(" ");
    const needed = CHECKERS.filter((tool) => mentions(text, tool));
    if (runner && called.length > 0) needed.push(runner.from);
    return { install: installCommand(folder, manager, needed), ...commands, ...own };
  },
  // A task often runs more than CI does, so it gives way to CI's command.
  scripts: (folder) => ({ commands: {}, tasks: pythonTasks(folder).tasks }),
  inCi: {
    install:
      /^(?:uv sync|(?:poetry|pdm) (?:install|sync)|(?:python3? -m )?pip3? install)(?: |$)(?!.*--(?:no-dev|only|resolution|pre\b))/,
    lint: program(`ruff (?:check|format)|flake8|pylint|black|${task("lint")}`),
    typecheck: program(`mypy|(?:based)?pyright|ty check|pyrefly check|${task("type-?check")}`),
    test_unit: program(`pytest|unittest|python3? manage\\.py test|${task("test(?:[_-]unit)?")}`),
  },
  tools(folder) {
    const manager = managerOf(folder);
    return { python: true, ...manager && { [manager]: true } };
  },
};

function managerOf(folder: Folder): Manager {
  return MANAGERS.find((name) => folder.has(new RegExp(`^${name}\\.lock$`))) ??
    MANAGERS.find((name) =>
      new RegExp(`^\\[tool\\.${name}\\]`, "m").test(folder.read("pyproject.toml"))
    );
}

function mentions(text: string, tool: string): boolean {
  return new RegExp(`\\b${tool}\\b`).test(text);
}

/** A path on mypy's command line replaces those of its settings. */
function mypyTarget(folder: Folder): string {
  const own = /^\[(?:tool\.)?mypy\](?:\n(?!\[).*)*?\n(?:files|packages|modules) *[=:]/m;
  if (folder.find(MYPY_FILES).some((path) => own.test(folder.read(path)))) return "";
  return folder.has(/^src\/.*\.py$/) ? " src" : " .";
}

/** Installs the project, with the extras, groups or files that bring the `needed` checkers. */
function installCommand(folder: Folder, manager: Manager, needed: string[]): string | undefined {
  const project = folder.data("pyproject.toml");
  const listsAt = (path: string): [string, string][] => {
    const lists = valueAt(project, path);
    return Object.entries(isRecord(lists) ? lists : {})
      .map(([name, list]) => [name, JSON.stringify(list)]);
  };
  let missing = needed;
  const taking = (lists: [string, string][]): string[] =>
    lists.filter(([, text]) => {
      const before = missing.length;
      missing = missing.filter((tool) => !mentions(text, tool));
      return missing.length < before;
    }).map(([name]) => name);
  const groups = listsAt("dependency-groups");
  const flags = (flag: string, names: string[]): string[] =>
    names.flatMap((name) => [flag, shellQuote(name)]);

  if (manager) {
    // These are installed without being asked for.
    taking([...groups.filter(([name]) => name === "dev"), ...listsAt(`tool.${manager}`)]);
    const extras = taking(listsAt("project.optional-dependencies"));
    const [extra, group] =
      { uv: ["--extra", "--group"], poetry: ["-E", "--with"], pdm: ["-G", "-G"] }[manager];
    const start = manager === "uv" ? "uv sync" : `${manager} install`;
    return [start, ...flags(extra, extras), ...flags(group, taking(groups))].join(" ");
  }
  const base = folder.find(/^requirements\.txt$/);
  const files = taking(
    [...base, ...folder.find(REQUIREMENTS)].map((path) => [path, folder.read(path)]),
  );
  const extras = taking(listsAt("project.optional-dependencies"));
  const isPackage = valueAt(project, "project") ?? valueAt(project, "build-system") ??
    folder.has(/^setup\.py$/);
  const self = extras.length > 0 ? `.[${extras.join(",")}]` : ".";
  const words = [
    ...flags("-r", sortedUnique([...base, ...files])),
    ...flags("-e", isPackage && (base.length === 0 || extras.length > 0) ? [self] : []),
    ...flags("--group", taking(groups)),
    ...missing,
  ];
  return when(words.length > 0, withFitPip(`pip install ${words.join(" ")}`));
}

/** pip reads groups from version 25.1 on, and a new virtual environment may have an older one. */
export function withFitPip(install: string): string {
  const pip = /(?:^|&& )((?:\S+ -m )?pip3?) install [^&]*--group\b/.exec(install)?.[1];
  const upgrades = /(?:-U|--upgrade)\b[^&]* pip(?: |$)/.test(install);
  return pip && !upgrades ? `${pip} install --upgrade pip && ${install}` : install;
}
