import { listOf, pathPattern, text } from "../platform/fields.ts";
import * as v from "../platform/valibot.ts";

/** A file past these is refused. The manual states the same numbers. */
export const CHECK_LIMITS = {
  checks: 50,
  listItems: 50,
  characters: 500,
  /** In one glob, and between two of its slashes. Each adds a power to the time of a match. */
  wildcards: 5,
  wildcardsInName: 3,
  /** In a compiled pattern, where `x{100}` counts a hundred times. */
  patternSteps: 2000,
} as const;

const short = v.maxLength<string, number, string>(
  CHECK_LIMITS.characters,
  `is over the limit of ${CHECK_LIMITS.characters} characters`,
);

function anyOf<S extends v.GenericSchema>(
  item: S,
): v.OptionalSchema<v.GenericSchema<unknown, v.InferOutput<S>[]>, undefined> {
  return v.optional(v.pipe(
    listOf(item),
    v.minLength(1, "must not be an empty list"),
    v.maxLength(CHECK_LIMITS.listItems, `is over the limit of ${CHECK_LIMITS.listItems} items`),
  ));
}

const words = anyOf(v.pipe(text, short));
const globs = anyOf(v.pipe(pathPattern, short));
const patterns = anyOf(v.pipe(v.string(), v.nonEmpty("must not be empty"), short));

const eventSchema = v.strictObject({
  run: words,
  edit: globs,
  read: globs,
  added: patterns,
  /** Where `added` looks. */
  path: globs,
  commit: patterns,
  say: patterns,
  skill: words,
  agent: words,
  tool: words,
});

const events = anyOf(eventSchema);

const checkSchema = v.strictObject({
  name: v.pipe(text, short, v.regex(/^\S+$/, "must be one word, such as tests-before-commit")),
  when: events,
  must: events,
  must_not: events,
  preceded_by: events,
  followed_by: events,
  since: events,
  always: events,
  never: events,
});

/** `evals/<id with hyphens>/behaviour.yaml`. */
export const behaviourSchema = v.looseObject({
  component: v.pipe(text, v.regex(/^\S+$/, "must be one word")),
  /** Nobody has accepted these checks yet. */
  draft: v.optional(v.boolean()),
  checks: v.pipe(
    v.array(checkSchema),
    v.maxLength(CHECK_LIMITS.checks, `is over the limit of ${CHECK_LIMITS.checks} checks`),
  ),
});

export type WrittenEvent = v.InferOutput<typeof eventSchema>;
export type WrittenCheck = v.InferOutput<typeof checkSchema>;
