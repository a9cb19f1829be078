import type { Config } from "../config/config.ts";

export const COMMAND_KEYS = ["install", "lint", "typecheck", "test_unit"] as const;
export type CommandKey = typeof COMMAND_KEYS[number];
export type Commands = Partial<Record<CommandKey, string>>;

export const CI_CHOICES = ["github", "gitlab", "none"] as const;

/** What setup puts in the config. An empty command means that the repo has none. */
export interface ConfigAnswers extends Commands {
  harness: string[];
  profiles: string[];
  owner: string;
  branch: string;
  source: string[];
  tests: string[];
  checks: string[];
  ci: typeof CI_CHOICES[number];
  release_url?: string;
  unattributed: Config["commits"]["unattributed"];
  /** The components that are switched against the profiles. */
  components: Config["components"];
}

export interface Answers extends ConfigAnswers {
  /** Whether to add each of these. Setup removes none of them. */
  pre_push: boolean;
  trailer_hook: boolean;
  stele: boolean;
}

/** The answers that a config holds. */
export function answersOf(config: Config, branch: string): ConfigAnswers {
  const { source, tests, checks } = config.paths;
  return {
    harness: config.harness,
    profiles: config.profiles,
    owner: config.owners.default,
    branch: config.branches.main ?? branch,
    ...Object.fromEntries(COMMAND_KEYS.map((key) => [key, config.commands[key]])),
    source,
    tests,
    checks,
    ci: config.delivery === "local" ? "none" : config.ci.provider,
    release_url: config.release_url,
    unattributed: config.commits.unattributed,
    components: config.components,
  };
}
