// What `stone review` records in the manifest.
import { date, listOf, text } from "../platform/fields.ts";
import * as v from "../platform/valibot.ts";

const optionalText = v.optional(v.string());

const recordFields = {
  date,
  /** `HH:MM:SS`, which orders it among the results of its day. */
  time: optionalText,
  /** `keep`, `remove`, `replace` or `restore`. */
  decision: text,
  by: optionalText,
  /** `result` where the evidence decided, `person` where someone chose. */
  basis: optionalText,
  reason: optionalText,
  evidence: v.optional(
    v.array(v.looseObject({
      result: optionalText,
      /** Every result that the verdict pools, where `result` is only the newest. */
      pooled: v.optional(v.array(v.string())),
      /** The timeouts and errors of each variant, where there were any. */
      lost: optionalText,
      harness: optionalText,
      model: optionalText,
      verdict: optionalText,
      effect: v.optional(v.number()),
      interval: v.optional(v.array(v.number())),
      /** Why the result was not current. */
      stale: optionalText,
    })),
    [],
  ),
  /** What a check had done in the reviewer's clone. */
  history: v.optional(v.looseObject({
    runs: v.number(),
    fired: v.number(),
    waived: v.number(),
    median_seconds: v.number(),
  })),
  /** The component's hash at the time. */
  hash: optionalText,
  /** The causes of the evals that were due, where a person chose to go without them. */
  accepts: v.optional(listOf(v.string())),
  replaced_by: optionalText,
};

/** An item of an entry's `reviews`, oldest first. */
export const reviewSchema = v.looseObject(recordFields);

/** An item of the manifest's `retired`: a component that a review removed. */
export const retiredSchema = v.looseObject({ id: text, ...recordFields });

export type ReviewRecord = v.InferOutput<typeof reviewSchema>;
