import * as v from "../platform/valibot.ts";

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
});
