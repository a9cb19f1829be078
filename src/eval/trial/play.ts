import { redactor, secretsIn } from "../../harness/launch/secrets.ts";
import { mapStrings } from "../../platform/data.ts";
import { hasCode, messageOf } from "../../platform/errors.ts";
import { brief } from "../../platform/excerpts.ts";
import type { CheckResult, TrialRow } from "../../results/row.ts";
import type { Agent, Attempt } from "../agents/agent.ts";
import { gradeWatched } from "../checks/behaviour.ts";
import { runChecks } from "../checks/checks.ts";
import type { Evaluation } from "../evaluation.ts";
import { roleOf } from "../roles.ts";
import type { Executor } from "../executor.ts";
import type { Scenario, Step } from "../scenarios/schema.ts";
import type { Session } from "../session.ts";
import { type AgentChanges, readChanges } from "../../git/scratch_changes.ts";
import type { Template } from "../workspace/template.ts";
import { hasFired } from "./firing.ts";
import { openTrialFolder } from "./open.ts";

export interface TrialSpec {
  evaluation: Evaluation;
  scenario: Scenario;
  template: Template;
  agent: Agent;
  executor: Executor;
  steps: readonly Step[];
  timeoutSeconds: number;
  budget: number;
  /** Leaves the workspace on disk. */
  keep?: boolean;
  /** As in an `Assignment`. */
  answerOnly?: boolean;
}

export interface Played extends Attempt {
  checks: CheckResult[];
  firing?: TrialRow["firing"];
  diff: string;
  /** Why its set-up failed. It is the same object for all trials that share that set-up. */
  failedSetup?: Error;
  /** Set if it was kept. */
  workspace?: string;
  /** Counts against the budget, and not as a cost of the component. */
  judge_cost_usd?: number;
}

/** One run of the agent in a workspace made from the template, and then the checks. */
export async function playTrial(
  { evaluation, scenario, template, agent, executor, keep, ...limits }: TrialSpec,
  session: Session,
  signal: AbortSignal = session.signal,
): Promise<Played> {
  const { suite } = evaluation;
  const started = performance.now();
  const trial = await openTrialFolder({ template, scenario, executor }, session, signal);
  try {
    const { prompt } = scenario;
    const attempt = await agent({
      ...limits,
      trial,
      role: roleOf(scenario),
      prompt,
      signal,
      maxTurns: scenario.max_turns,
      guidance: suite.variants !== undefined,
      servers: template.servers,
      evalFolder: suite.folder,
    });
    // Before any check runs, since a check's command may write files too.
    const reading = readChanges(trial);
    const changes = await reading.catch((error) => messageOf(error));
    const failure = settled(attempt, typeof changes === "string" ? undefined : changes);
    const conduct = { ...attempt, workspace: trial.workspace };
    const should = scenario.should_fire;
    const fired = should === undefined ? undefined : await hasFired(evaluation, conduct);
    const firing = fired === undefined ? undefined : { should: should!, fired };
    const checks = failure?.kind === "harness" ? [] : await runChecks(scenario.expect, {
      ...trial,
      prompt,
      report: attempt.report,
      events: attempt.events,
      shows: attempt.shows,
      cut_short: attempt.cut_short,
      behaviour: suite.behaviour,
      changes: () => reading,
      evalFolder: suite.folder,
      searcher: session.searcher,
      signal,
    });
    if (failure?.kind !== "harness") checks.push(...await gradeWatched(evaluation, conduct));
    signal.throwIfAborted();
    const diff = typeof changes === "string" ? changes : changes.diff;
    const workspace = keep ? trial.workspace : undefined;
    const trial_seconds = Math.round(performance.now() - started) / 1000;
    const usage = { ...attempt.usage, trial_seconds };
    return redacted({ ...attempt, usage, failure, checks, firing, diff, workspace });
  } finally {
    trial.close(keep && !signal.aborted);
  }
}

/** A trial that could not begin. */
export function errorOf(error: Error): Played {
  const failure = { kind: "harness", message: error.message } as const;
  const failedSetup = hasCode(error, "setup-failed") ? error : undefined;
  const nothing = { report: "", usage: {}, stdout: "", stderr: "", checks: [], diff: "" };
  return redacted({ ...nothing, failure, failedSetup });
}

function redacted({ secrets = [], ...played }: Played): Played {
  const clean = redactor([...secrets, ...secretsIn(Deno.env.toObject())]);
  const { report, stdout, stderr, diff, checks, failure } = played;
  return {
    ...played,
    report: clean(report),
    stdout: clean(stdout),
    stderr: clean(stderr),
    diff: clean(diff),
    events: mapStrings(played.events, clean) as Played["events"],
    checks: checks.map((check) => ({ ...check, detail: clean(check.detail) })),
    failure: failure && { ...failure, message: brief(clean(failure.message)) },
  };
}

/** A crash before any work says nothing about the component. */
function settled(
  { failure, usage }: Attempt,
  changes: AgentChanges | undefined,
): Attempt["failure"] {
  const idle = !usage.output_tokens && !usage.tool_calls && changes?.paths.length === 0;
  return failure?.kind === "crash" && idle ? { ...failure, kind: "harness" } : failure;
}
