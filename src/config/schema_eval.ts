import { count, listOf, text } from "../platform/fields.ts";
import * as v from "../platform/valibot.ts";

const positive = v.pipe(v.number(), v.gtValue(0, "must be above 0"));
const amount = v.pipe(v.number(), v.minValue(0, "must be 0 or more"));
const secretName = v.pipe(text, v.regex(/^[A-Z_][A-Z0-9_]*$/, "must look like API_KEY"));
const cron = v.pipe(
  text,
  v.regex(/^(?:[\w*,/-]+ ){4}[\w*,/-]+$/, 'must have five fields, such as "17 3 * * 1"'),
);

const variableName = v.pipe(
  text,
  v.regex(/^[A-Za-z_*][\w*]*$/, "must be a variable's name with no value, such as DATABASE_URL"),
);
const fullPath = v.pipe(
  text,
  v.regex(/^(?:~?\/|[A-Za-z]:[\\/])./, 'must be a path that starts with "/" or "~/"'),
);
export const sandboxMode = v.picklist(["require", "prefer", "off"]);

export type SandboxMode = v.InferOutput<typeof sandboxMode>;

/** The `eval` key of the config. */
export const evalSchema = v.looseObject({
  /** The smallest gain in outcome rate that is worth a component's cost. */
  min_gain: v.optional(
    v.pipe(
      v.number(),
      v.check((gain) => gain > 0 && gain < 1, "must lie between 0 and 1, such as 0.1"),
    ),
    0.1,
  ),
  /** The defaults of `--trials`, `--timeout`, `--jobs` and `--retries`. */
  trials: v.optional(count, 1),
  timeout: v.optional(positive, 1800),
  jobs: v.optional(count, 4),
  retries: v.optional(v.pipe(amount, v.integer("must be a whole number")), 5),
  /** The wait before the first retry. It doubles with each one. */
  retry_seconds: v.optional(amount, 2),
  /** Model to USD for a million tokens, for `stone usage` and a harness that reports no cost. */
  prices: v.optional(
    v.record(
      v.string(),
      v.strictObject({
        input: amount,
        output: amount,
        cache_read: v.optional(amount),
        /** Only `stone usage` tells these apart from input. */
        cache_write: v.optional(amount),
      }),
    ),
    {},
  ),
  /** The most that one trial may cost, in USD. A trial that reaches it has failed. */
  trial_budget: v.optional(positive, 5),
  /** The defaults of `--budget-trials` and `--budget-tokens`. */
  budget_trials: v.optional(count),
  budget_tokens: v.optional(count),
  /** The longest that a run pauses for a usage limit, in seconds. It covers a five-hour limit. */
  max_wait: v.optional(amount, 6 * 3600),
  /** The repo's MCP servers that trials start: all, none, or those with these names. */
  mcp_servers: v.optional(v.union([v.boolean(), v.array(text)]), false),
  /** The default of `--sandbox`. Where it is absent, trials run with none and stone says so. */
  sandbox: v.optional(sandboxMode),
  /** A command that is put before each program of a trial, in place of bubblewrap. */
  sandbox_command: v.optional(
    v.union([text, v.pipe(v.array(text), v.minLength(1, "must name a program"))]),
  ),
  /** More files and folders that a sandbox shows, read-only. */
  sandbox_reads: v.optional(listOf(fullPath), []),
  /** More variables that a sandbox lets in, by name. `*` stands for any text. */
  env: v.optional(listOf(variableName), []),
  /** For the workflows of `ci-job.evals` and `ci-job.audit`. */
  ci: v.optional(
    v.looseObject({
      /** The shell command that installs the harness. */
      install: v.optional(text),
      /** The secrets that hold its key. Only the step that plays the trials gets them. */
      secrets: v.optional(listOf(secretName), []),
      schedule: v.optional(cron, "17 3 * * 1"),
      shards: v.optional(v.pipe(count, v.maxValue(256, "must be at most 256")), 4),
      trials: v.optional(count, 3),
      /** In USD, for all shards together. False for a harness that reports no cost. */
      budget: v.optional(v.union([positive, v.literal(false)]), 20),
    }),
    {},
  ),
});
