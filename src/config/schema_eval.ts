import { count } from "../platform/fields.ts";
import * as v from "../platform/valibot.ts";

const positive = v.pipe(v.number(), v.gtValue(0, "must be above 0"));
const amount = v.pipe(v.number(), v.minValue(0, "must be 0 or more"));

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
  /** Model to USD for a million tokens, for a harness that reports tokens and no cost. */
  prices: v.optional(
    v.record(
      v.string(),
      v.strictObject({ input: amount, output: amount, cache_read: v.optional(amount) }),
    ),
    {},
  ),
  /** The most that one trial may cost, in USD. A trial that reaches it has failed. */
  trial_budget: v.optional(positive, 5),
});
