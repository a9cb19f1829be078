import { count } from "../platform/fields.ts";
import * as v from "../platform/valibot.ts";

const positive = v.pipe(v.number(), v.gtValue(0, "must be above 0"));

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
  /** The defaults of `--trials` and `--timeout`. */
  trials: v.optional(count, 1),
  timeout: v.optional(positive, 1800),
  /** The most that one trial may cost, in USD. A trial that reaches it has failed. */
  trial_budget: v.optional(positive, 5),
});
