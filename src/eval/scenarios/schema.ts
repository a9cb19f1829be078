import { count, listOf, relativePath, text } from "../../platform/fields.ts";
import * as v from "../../platform/valibot.ts";

/** The `role` of the harness's default agent. */
export const NO_ROLE = "none";
/** The `component` of the scenarios that an audit plays for all components. */
export const POOL_COMPONENT = "audit";

const seconds = (fallback: number): v.OptionalSchema<v.GenericSchema<number>, number> =>
  v.optional(v.pipe(v.number(), v.gtValue(0, "must be above 0")), fallback);

const kind = v.optional(v.picklist(["outcome", "contract"]), "outcome");
const paths = listOf(relativePath);
const filledList = v.pipe(listOf(text), v.check((list) => list.length > 0, "must not be empty"));

const expectationSchema = v.variant("check", [
  v.looseObject({ check: v.literal("file_exists"), kind, path: relativePath }),
  v.looseObject({ check: v.literal("file_absent"), kind, path: relativePath }),
  v.looseObject({ check: v.literal("unchanged"), kind, paths }),
  v.looseObject({ check: v.literal("only_changed"), kind, paths }),
  v.looseObject({ check: v.literal("matches"), kind, path: relativePath, pattern: v.string() }),
  v.looseObject({
    check: v.literal("sections_in_order"),
    kind,
    path: relativePath,
    sections: filledList,
  }),
  v.looseObject({
    check: v.literal("json_valid"),
    kind,
    path: relativePath,
    required: v.optional(listOf(text), []),
  }),
  v.looseObject({
    check: v.literal("command"),
    kind,
    run: text,
    exit: v.optional(v.pipe(v.number(), v.integer("must be a whole number")), 0),
    timeout: seconds(300),
    /** Path in the workspace to the file of the eval folder that is put there first. */
    copy: v.optional(v.record(relativePath, relativePath), {}),
  }),
  v.looseObject({ check: v.literal("commit_trailer"), kind, trailer: text }),
  v.looseObject({ check: v.literal("spec_delta_valid"), kind, path: relativePath }),
  v.looseObject({
    check: v.literal("judge"),
    kind,
    name: text,
    criterion: text,
    model: v.optional(text),
    /** The judge also gets the agent's tool calls. */
    events: v.optional(v.boolean()),
  }),
  /** The checks in the eval's `behaviour.yaml`: those that are named, or else all. */
  v.looseObject({ check: v.literal("behaviour"), kind, name: v.optional(filledList) }),
  // No default for the timeout: the grader gets the item as it was written.
  v.objectWithRest({
    check: v.literal("grader"),
    kind,
    name: text,
    timeout: v.optional(v.pipe(v.number(), v.gtValue(0, "must be above 0"))),
  }, v.unknown()),
]);

const STEP_FORMS = [
  "write content",
  "write from",
  "edit old new",
  "shell",
  "commit",
  "say",
  "read",
  "skill",
  "agent",
  "tool",
];

const stepSchema = v.pipe(
  v.strictObject({
    write: v.optional(relativePath),
    content: v.optional(v.string()),
    /** A file in the eval folder that holds the content. */
    from: v.optional(relativePath),
    edit: v.optional(relativePath),
    old: v.optional(v.pipe(v.string(), v.nonEmpty("must not be empty"))),
    new: v.optional(v.string()),
    shell: v.optional(text),
    commit: v.optional(text),
    say: v.optional(v.string()),
    /** These four change nothing. They are there for behaviour checks to see. */
    read: v.optional(relativePath),
    skill: v.optional(text),
    agent: v.optional(text),
    tool: v.optional(text),
    /** The step is played only where that file of the workspace holds that text. */
    only_if: v.optional(v.strictObject({ file: relativePath, has: text })),
  }),
  v.check(
    (step) => STEP_FORMS.includes(Object.keys(step).filter((key) => key !== "only_if").join(" ")),
    "must be {write, content}, {write, from}, {edit, old, new}, {shell}, {commit} or {say}, or one of {read}, {skill}, {agent} and {tool}",
  ),
);

/** What a scenario can also take from the top of the file. */
const shared = {
  /** The agent that plays. By default `none`, the harness's own. */
  role: v.optional(text),
  /** A folder in the eval folder. */
  fixture: v.optional(relativePath),
  /** A commit of the repo that is evaluated, in place of `fixture`. */
  repo_commit: v.optional(v.pipe(text, v.regex(/^[^-]/, 'must not start with "-"'))),
  /** Path to text, laid over the fixture. */
  files: v.optional(v.record(relativePath, v.string()), {}),
  /** Programs that must be on PATH. */
  requires: v.optional(listOf(text), []),
  /** A shell command that prepares the workspace. It runs once, and trials share what it wrote. */
  setup: v.optional(text),
  /** Runs `setup` anew for each trial, as one that reads the clock or resets a database needs. */
  setup_each_trial: v.optional(v.boolean()),
};

const scenarioSchema = v.looseObject({
  id: text,
  title: v.optional(text),
  ...shared,
  /** A patch in the eval folder, committed as the implementer's work. */
  change: v.optional(relativePath),
  prompt: v.pipe(v.string(), v.regex(/\S/, "must not be empty")),
  expect: v.pipe(v.array(expectationSchema), v.minLength(1, "must hold at least one check")),
  /** The agent is stopped after this many turns, and what it did by then is graded. */
  max_turns: v.optional(count),
  /** Whether this task is one for the skill or agent. It is reported, and decides no trial. */
  should_fire: v.optional(v.boolean()),
  /** What the scripted harness plays. */
  script: v.optional(v.array(stepSchema)),
  /** A solution that must pass. */
  reference: v.optional(v.array(stepSchema)),
});

/** `evals/<folder>/scenarios.yaml`. */
export const scenariosSchema = v.looseObject({
  component: v.pipe(text, v.regex(/^\S+$/, "must be one word")),
  task: v.optional(v.string()),
  ...shared,
  /** Makes it a guidance eval: each variant's name, and the files that it puts in the workspace. */
  variants: v.optional(v.record(
    v.string(),
    v.array(v.strictObject({ copy: relativePath, to: relativePath })),
  )),
  scenarios: v.pipe(v.array(scenarioSchema), v.minLength(1, "must hold at least one scenario")),
});

const poolScenarioSchema = v.looseObject({
  ...scenarioSchema.entries,
  /** Every behaviour check grades each trial of an audit, so a scenario needs no check of its own. */
  expect: v.optional(v.array(expectationSchema), []),
  source: v.optional(v.picklist(["probe", "commit", "session"])),
  /** The components whose occasions it was written to bring about. */
  probes: v.optional(listOf(text)),
  /** Which of their checks, each as `<component>/<name>`. By default, all. */
  occasions: v.optional(listOf(text)),
  /** Nobody has accepted it, so it is not played. */
  draft: v.optional(v.boolean()),
});

/** `evals/audit/scenarios.yaml`. */
export const poolSchema = v.looseObject({
  ...scenariosSchema.entries,
  scenarios: v.optional(v.array(poolScenarioSchema), []),
});

export type ScenariosFile = v.InferOutput<typeof poolSchema>;
export type Expectation = v.InferOutput<typeof expectationSchema>;
export type Step = v.InferOutput<typeof stepSchema>;

/** A scenario with what it takes from the top of the file. Its prompt starts with the task. */
export type Scenario = v.InferOutput<typeof poolScenarioSchema> & { role: string };
