// The stored form of an `AuditResult`. It keeps the fields that it does not name.
import { text } from "../platform/fields.ts";
import * as v from "../platform/valibot.ts";
import type { AuditResult, DecisionCause } from "./result.ts";

const amount = v.pipe(v.number(), v.minValue(0, "must be 0 or more"));
const interval = v.strictTuple([v.number(), v.number()]);
const share = v.looseObject({ trials: amount, good: amount });
const contrast = v.looseObject({ with: share, without: share, scenarios: amount, interval });
const means = { with: amount, without: amount };

export const auditResultSchema: v.GenericSchema<unknown, AuditResult> = v.pipe(
  v.looseObject({
    version: v.number(),
    date: text,
    harness: text,
    harness_version: v.optional(v.string()),
    model: text,
    scripted: v.boolean(),
    sandbox: v.optional(v.string()),
    quick: v.boolean(),
    folder: v.string(),
    scenarios: amount,
    scenarios_hash: v.string(),
    trials: amount,
    spent_usd: amount,
    confirmed: v.boolean(),
    comparisons: v.array(v.looseObject({
      off: v.array(text),
      trials: amount,
      pass: v.optional(contrast),
      tokens: v.optional(v.looseObject({ ...means, ratio_interval: v.optional(interval) })),
      cost_usd: v.optional(v.looseObject(means)),
      accepted: v.boolean(),
    })),
    components: v.array(v.looseObject({
      id: text,
      title: v.string(),
      path: v.optional(v.string()),
      hash: v.string(),
      tokens: amount,
      sort: v.picklist(["directive", "background", "safety"]),
      checks: v.array(v.string()),
      unchecked: v.optional(v.array(v.string())),
      exempt: v.optional(v.string()),
      decision: v.picklist(["keep", "remove", "undecided", "exempt"]),
      // A cause that a later release adds must not make the file unreadable.
      cause: v.pipe(text, v.transform((cause) => cause as DecisionCause)),
      reason: v.string(),
      adherence: v.optional(contrast),
      adherence_by_check: v.optional(v.record(v.string(), contrast)),
      covered_by: v.optional(v.string()),
      pass_z: v.optional(v.number()),
      token_z: v.optional(v.number()),
    })),
    limits: v.array(v.string()),
  }),
  v.transform(({ version: _, ...result }) => result),
);
