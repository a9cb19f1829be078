import type { Config } from "../config/config.ts";
import type { Tools } from "../config/schema_ci.ts";

export const COMMAND_KEYS = ["install", "lint", "typecheck", "test_unit"] as const;
export type CommandKey = typeof COMMAND_KEYS[number];
export type Commands = Partial<Record<CommandKey, string>>;

export const CI_CHOICES = ["github", "gitlab", "none"] as const;

/** What is detected for the CI job. */
export interface JobSettings {
  tools: Tools;
  pipeline?: Config["ci"]["pipeline"];
  /** Absent where the pipeline has the stage `test`, which is a job's default. */
  stage?: string;
}

/** What setup puts in the config. An empty command means that the repo has none. */
export interface ConfigAnswers extends Commands {
  harness: string[];
  profiles: string[];
  owner: string;
  branch: string;
  source: string[];
  tests: string[];
  inline_tests: string[];
  checks: string[];
  ci: typeof CI_CHOICES[number];
  release_url?: string;
  wait_for_release_url: boolean;
  pipeline?: JobSettings["pipeline"];
  unattributed: Config["commits"]["unattributed"];
  /** The components that are switched against the profiles. */
  components: Config["components"];
}

export interface Answers extends ConfigAnswers {
  /** Whether to add each of these. Setup removes none of them. */
  pre_push: boolean;
  trailer_hook: boolean;
  stele: boolean;
  /** Absent where the job's settings stay as they are. */
  job?: JobSettings;
}

/** The answers that a config holds. */
export function answersOf(config: Config, branch: string): ConfigAnswers {
  const { source, tests, inline_tests, checks } = config.paths;
  return {
    harness: config.harness,
    profiles: config.profiles,
    owner: config.owners.default,
    branch: config.branches.main ?? branch,
    ...Object.fromEntries(COMMAND_KEYS.map((key) => [key, config.commands[key]])),
    source,
    tests,
    inline_tests,
    checks,
    ci: config.delivery === "local" ? "none" : config.ci.provider,
    release_url: config.release_url,
    wait_for_release_url: config.ci.wait_for_release_url,
    pipeline: config.ci.pipeline,
    unattributed: config.commits.unattributed,
    components: config.components,
  };
}
