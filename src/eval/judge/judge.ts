// The `judge` check: a model grades what code cannot, through the harness, blind to the variant.
import { assetText } from "../../core/assets.ts";
import { tokensUsed } from "../../harness/usage.ts";
import { usageError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/hash.ts";
import { fillTemplate } from "../../core/template.ts";
import { type CheckResult, SCRIPTED } from "../../results/row.ts";
import type { Evaluation } from "../evaluation.ts";
import type { Agent } from "../agents/agent.ts";
import { agentFor, chooseTargets, type RunTarget } from "../agents/targets.ts";
import { type Played, playTrial, type TrialSpec } from "../trial/play.ts";
import type { Expectation } from "../scenarios/schema.ts";
import type { Session } from "../session.ts";
import { emptyTemplate } from "../workspace/template.ts";
import { blindActions, blinder, type Work } from "./blind.ts";
import { readStore } from "./store.ts";
import { judgeSummaries } from "./summaries.ts";

type JudgeItem = Extract<Expectation, { check: "judge" }>;

/** A judge's result. Labels count for the judge with the same fingerprint alone. */
export type JudgeResult = CheckResult & {
  pass: boolean;
  judge: string;
  criterion: string;
  actions?: string;
};

export type Judged = Played & {
  /** They count against a budget, as the judges' cost does. */
  judge_tokens?: number;
  /** The agent's work was done, and a judge gave no verdict on it. */
  unjudged?: boolean;
};

/** Waits before a judge that has failed `count` times is asked again. False if it is not to be. */
export type Retry = (count: number, cause: string) => Promise<boolean>;

/** `spec.budget` is for all of a trial's judges together. */
export type Judge = (
  played: Played,
  spec: TrialSpec,
  session: Session,
  retry: Retry,
) => Promise<Judged>;

/** A harness refuses a budget of nothing. */
const LEAST_BUDGET = 0.01;

interface Grader {
  agent: Agent;
  fingerprint: string;
  calibrated: boolean;
}

const isJudgeItem = (item: Expectation): item is JudgeItem => item.check === "judge";
const template = (events?: boolean): string =>
  assetText(`templates/authoring/judge${events ? "_events" : ""}.md`)!;

/** Adds the judges' results to a trial. Refuses at once if one of them could not run. */
export function judgeFor(evaluation: Evaluation, target: RunTarget): Judge {
  const items = evaluation.suite.scenarios.flatMap(({ expect }) => expect.filter(isJudgeItem));
  if (items.length === 0) return (played) => Promise.resolve(played);
  const graders = new Map(items.map((item) => [item, graderOf(evaluation, target, item)]));
  const blind = blinder(evaluation.project);
  return async (played, spec, session, retry) => {
    // A trial that did not end by itself is decided already.
    if (played.failure) return played;
    const result = { ...played, checks: [...played.checks], judge_cost_usd: 0, judge_tokens: 0 };
    for (const item of spec.scenario.expect.filter(isJudgeItem)) {
      const { agent, fingerprint, calibrated } = graders.get(item)!;
      if (item.events && !played.shows?.includes("run")) {
        const message =
          `The judge "${item.name}" needs events, which this harness's output does not show`;
        return { ...result, checks: [], failure: { kind: "harness", message, fatal: true } };
      }
      const actions = item.events
        ? blindActions(evaluation.project, played.events ?? [])
        : undefined;
      const prompt = judgePrompt(item, spec.scenario.prompt, blind(played), actions);
      let report = "";
      let pass: boolean | undefined;
      for (let count = 1;; count++) {
        const budget = Math.max(spec.budget - result.judge_cost_usd, LEAST_BUDGET);
        const { usage, failure, ...reply } = await ask(agent, prompt, { ...spec, budget }, session);
        result.judge_cost_usd += usage.cost_usd ?? 0;
        result.judge_tokens += tokensUsed(usage) ?? 0;
        report = reply.report;
        pass = failure ? undefined : verdictIn(report);
        if (pass !== undefined) break;
        const message = `The judge "${item.name}" gave no verdict: ${
          failure?.message ?? report.slice(-200)
        }`;
        const canGoOn = !failure?.fatal && result.judge_cost_usd < spec.budget;
        if (canGoOn && await retry(count, message)) continue;
        const error = { ...failure, kind: "harness", message } as const;
        return { ...result, checks: [], failure: error, unjudged: true };
      }
      const { kind, name: label, criterion } = item;
      const judged: JudgeResult = {
        check: "judge",
        label,
        kind,
        pass,
        detail: report.trim(),
        uncalibrated: !calibrated,
        judge: fingerprint,
        criterion,
        actions,
      };
      result.checks.push(judged);
    }
    return result;
  };
}

function graderOf(
  { project, subject }: Evaluation,
  target: RunTarget,
  { name, criterion, model, events }: JudgeItem,
): Grader {
  const harnesses = target.harness === SCRIPTED ? [] : [target.harness];
  const [chosen] = model ? chooseTargets(project, [], { harnesses, models: [model] }) : [target];
  if (chosen.harness === SCRIPTED) {
    throw usageError(
      `Cannot run the judge "${name}": the scripted harness has no model`,
      'Choose a real --harness, or give the check a "model"',
    );
  }
  const fingerprint = sha256(
    JSON.stringify([template(events), criterion, chosen.harness, chosen.model]),
  )
    .slice(0, 16);
  const calibrated = judgeSummaries(readStore(project.root, "labels", subject.id))
    .some((summary) => summary.judge === fingerprint && summary.calibrated);
  return { agent: agentFor(project, chosen), fingerprint, calibrated };
}

function judgePrompt(
  { criterion, events }: JudgeItem,
  task: string,
  { report, diff }: Work,
  actions = "",
): string {
  // Made from the texts, so that none of them can hold it and close its own section.
  const fence = `=====${sha256(task + report + diff + actions).slice(0, 12)}`;
  return fillTemplate(template(events), {
    actions: actions || "(none)",
    criterion,
    task: task.trim(),
    report: report || "(none)",
    diff: diff || "(none)",
    fence,
  });
}

/** The last line decides, so a verdict that the judge quotes from the work does not. */
function verdictIn(report: string): boolean | undefined {
  const word = /\bVERDICT\W+(PASS|FAIL)\W*$/i.exec(report.trim().split("\n").at(-1)!)?.[1];
  return word === undefined ? undefined : word.toUpperCase() === "PASS";
}

/**
 * Runs the judge in an empty repo, which holds no component of either variant. It reads what an
 * agent wrote, so it gets as few rights as the harness allows.
 */
async function ask(
  agent: Agent,
  prompt: string,
  spec: TrialSpec,
  session: Session,
): Promise<Played> {
  const template = emptyTemplate(session, spec.template.workTrees);
  const scenario = { ...spec.scenario, role: "none", prompt, setup: undefined, expect: [] };
  return await playTrial(
    { ...spec, agent, scenario, template, keep: false, answerOnly: true },
    session,
  );
}
