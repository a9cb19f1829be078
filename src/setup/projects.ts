// The projects of a repo, and the commands that each one is checked with.
import { sortedUnique } from "../platform/text.ts";
import { COMMAND_KEYS, type CommandKey, type Commands } from "./answers.ts";
import type { CiJob } from "./ci_jobs.ts";
import type { Folder } from "./folder.ts";
import { type Tasks, UNFIT, wholeText } from "./tasks.ts";
import { TOOLCHAINS } from "./toolchains/all.ts";
import { withFitPip } from "./toolchains/python.ts";
import type { Toolchain } from "./toolchains/toolchain.ts";

export interface Found {
  folder: Folder;
  toolchain: Toolchain;
  commands: Commands;
  /** The kinds of command that the repo's CI gave. */
  fromCi: CommandKey[];
  /** The CI job that runs its tests. */
  testJob?: CiJob;
}

/** Projects below the root are looked for this deep, and only so many of one kind are taken. */
const MAX_DEPTH = 2;
const MAX_PROJECTS = 6;
const NOT_A_PROJECT = /^(?:docs?|examples?|samples?|templates?|tests?|tools|scripts|website)\//;
/** A run of tests that needs more than the repo. */
const NOT_UNIT = /(?<!not |ignore[= ]\S*|skip[= ]\S*)\b(?:e2e|integration|smoke|conformance)\b/;
/** A run of a few tests, or of none. */
const NOT_THE_SUITE =
  /--collect-only|--list\b|^go test.* -(?:c|run)\b|(?<!ignore|deselect) [\w/.-]+\.py\b(?! test)/;
const PIP = /\bpip3? install\b/;
const MANAGED_RUN = /\b(?:uv|poetry|pdm) run\b/;
const VARIABLES = /^(?:\w+=(?:'[^']*'|\S*) )+/;
const BUILD = /^(?:(?:npm|pnpm|yarn|bun)(?: run)?|node --run) build$/;

/**
 * Each project takes its commands from its own scripts, else from the repo's CI, else from what is
 * usual for its tools. One below the root that has no check is left out.
 */
export function findProjects(root: Folder, jobs: readonly CiJob[]): Found[] {
  return TOOLCHAINS.flatMap((toolchain) =>
    projectFolders(root, toolchain.marker).map((prefix) =>
      projectIn(root.below(prefix), toolchain, jobs)
    )
  ).filter(({ folder, commands: { lint, typecheck, test_unit } }) =>
    folder.prefix === "" || (lint ?? typecheck ?? test_unit)
  );
}

function projectIn(folder: Folder, toolchain: Toolchain, jobs: readonly CiJob[]): Found {
  const own = toolchain.scripts?.(folder) ?? { commands: {} as Commands, tasks: new Map() };
  const linesOf = (job: CiJob): string[] =>
    job.commands.filter(({ prefix }) => prefix === folder.prefix).map(({ line }) => line);
  const matching = (job: CiJob, key: CommandKey): string[] =>
    linesOf(job).filter((line) =>
      toolchain.inCi[key]?.test(line.replace(VARIABLES, "")) && isFit(line, own.tasks)
    );
  const having = (key: CommandKey): CiJob[] => jobs.filter((job) => matching(job, key).length > 0);
  const testJob = having("test_unit").toSorted((a, b) => a.services.length - b.services.length)[0];
  const [lintJob, typeJob] = [having("lint")[0], having("typecheck")[0]];
  const used = [testJob, typeJob, lintJob].filter(Boolean);
  const ci: Commands = {
    install: installOf(used.flatMap((job) => matching(job, "install")), used.flatMap(linesOf)),
    lint: lintJob && matching(lintJob, "lint").join(" && "),
    typecheck: typeJob && matching(typeJob, "typecheck")[0],
    test_unit: testJob && matching(testJob, "test_unit")[0],
  };
  const usual = toolchain.usual(folder);
  // A checker that the team's CI does not run may never have passed.
  if (testJob) {
    for (const key of ["lint", "typecheck"] as const) {
      const tool = /golangci-lint/.exec(usual[key] ?? "")?.[0];
      if (!tool || !jobs.some(({ actions }) => actions.includes(tool))) delete usual[key];
    }
  }
  const commands: Commands = Object.fromEntries(
    COMMAND_KEYS.map((key) => [key, own.commands[key] ?? ci[key] ?? usual[key]]),
  );
  const build = used.map((job) => buildBefore(linesOf(job), toolchain)).find(Boolean);
  if (build && commands.install) commands.install += ` && ${build}`;
  const fromCi = COMMAND_KEYS.filter((key) => ci[key]);
  return { folder, toolchain, commands, fromCi, testJob };
}

/** A package manager's longest install, which asks for the most extras; else all that pip does. */
function installOf(installs: readonly string[], lines: readonly string[]): string | undefined {
  const managed = installs.filter((line) => !PIP.test(line)).sort((a, b) => b.length - a.length);
  if (managed.length > 0 || lines.some((line) => MANAGED_RUN.test(line))) return managed[0];
  return withFitPip([...new Set(installs)].join(" && ")) || undefined;
}

function isFit(line: string, tasks: Tasks): boolean {
  const called = line.split(" ").slice(1, 4).filter((word) => tasks.has(word));
  return !NOT_UNIT.test(line) && !NOT_THE_SUITE.test(line.replace(VARIABLES, "")) &&
    !UNFIT.test([line, ...called.map((name) => wholeText(tasks, name))].join("\n"));
}

/** The build that a job runs ahead of a check, which then depends on it. */
function buildBefore(lines: readonly string[], { inCi }: Toolchain): string | undefined {
  const index = lines.findIndex((line) => BUILD.test(line));
  const isCheck = (line: string): boolean =>
    [inCi.lint, inCi.typecheck, inCi.test_unit].some((pattern) => pattern?.test(line));
  return index >= 0 && lines.slice(index).some(isCheck) ? lines[index] : undefined;
}

/** The root if it has the marker, since its tool then covers the rest; else the outermost below. */
function projectFolders(root: Folder, marker: RegExp): string[] {
  const found = sortedUnique(
    root.find(/./).flatMap((path) => {
      const prefix = path.slice(0, path.lastIndexOf("/") + 1);
      const isNear = prefix.split("/").length <= MAX_DEPTH + 1 && !NOT_A_PROJECT.test(prefix);
      return isNear && marker.test(path.slice(prefix.length)) ? [prefix] : [];
    }),
  );
  const outermost = found.filter((prefix) =>
    !found.some((other) => other !== prefix && prefix.startsWith(other))
  );
  return outermost.length > MAX_PROJECTS ? [] : outermost;
}
