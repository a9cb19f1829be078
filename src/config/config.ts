import { CONFIG_PATH, HOME, type RepoFiles } from "../core/layout.ts";
import type { DataPath } from "../platform/data.ts";
import { hasErrors, type Problem, StoneError } from "../platform/errors.ts";
import { pathMatcher } from "../platform/glob.ts";
import { parseWith, problemAt } from "../platform/schema.ts";
import { parseYaml, type Source } from "../platform/yaml.ts";
import { withoutPlaceholders } from "./placeholders.ts";
import { type Config, configSchema } from "./schema.ts";

export type { Config };

export interface LoadedConfig {
  config: Config;
  source: Source;
  warnings: Problem[];
}

/** Reads the config alone; undefined if the repo has none. */
export function readConfig(files: RepoFiles): LoadedConfig | undefined {
  const text = files.read(CONFIG_PATH);
  return text === undefined ? undefined : parseConfig(text);
}

/** Checks the text and fills in the defaults. One error lists every fault, each with its line. */
export function parseConfig(text: string): LoadedConfig {
  const parsed = parseYaml(text, CONFIG_PATH);
  const warnings: Problem[] = [];
  const source = { ...parsed, data: withoutPlaceholders(parsed, warnings) };
  const config = parseWith(configSchema, source, warnings);
  refuseConfig([...warnings, ...conflicts(config, source)]);
  return { config, source, warnings };
}

/** Throws if any of the problems is an error. */
export function refuseConfig(problems: readonly Problem[]): void {
  if (hasErrors(problems)) throw new StoneError(`Cannot read "${CONFIG_PATH}"`, { problems });
}

export function missingConfigError(): StoneError {
  return new StoneError(`Cannot find "${CONFIG_PATH}"`, {
    hint: "Run `stone adopt` to track your own instructions, or `stone setup` for stone's workflow",
  });
}

/** The part of a plans or reports folder that comes before any `{id}`. */
export function folderBase(folder: string): string {
  return folder.replace(/[^/]*\{id\}.*$/, "");
}

/** Faults that lie between two keys. */
function conflicts({ paths, ci, branches }: Config, source: Source): Problem[] {
  const problems: Problem[] = [];
  const add = (path: DataPath, message: string, hint: string): void => {
    problems.push(problemAt(source, path, message, hint));
  };
  const isProtected = pathMatcher([HOME, ...paths.tests, ...paths.checks, paths.specs]);
  for (const key of ["plans", "reports"] as const) {
    if (isProtected(paths[key].replace("{id}", "id").slice(0, -1))) {
      add(
        ["paths", key],
        `"paths.${key}" lies in a protected path`,
        "Choose a folder outside the tests, checks and specs",
      );
    }
  }
  for (const name of ci.secrets.filter((secret) => secret in ci.env)) {
    add(
      ["ci", "secrets"],
      `"${name}" is in both "ci.env" and "ci.secrets"`,
      "Keep it in one of them",
    );
  }
  if (ci.branches && branches.integration && !ci.branches.includes(branches.integration)) {
    add(
      ["ci", "branches"],
      `"ci.branches" lacks the integration branch "${branches.integration}"`,
      "Add it",
    );
  }
  return problems;
}
