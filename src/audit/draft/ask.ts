// Puts questions to the team's model, through its harness, under a budget.
import type { Project } from "../../config/project.ts";
import type { Agent, Attempt } from "../../eval/agents/agent.ts";
import type { Executor } from "../../eval/executor.ts";
import { RunBudget, type Spending } from "../../eval/run/budget.ts";
import type { Stop } from "../../eval/run/request.ts";
import { UsageLimit } from "../../eval/run/usage_limit.ts";
import { NO_ROLE } from "../../eval/scenarios/schema.ts";
import type { Session } from "../../eval/session.ts";
import { openTrialFolder } from "../../eval/trial/open.ts";
import { teamFiles } from "../../eval/workspace/team_files.ts";
import { emptyTemplate } from "../../eval/workspace/template.ts";
import { redactor, secretsIn } from "../../harness/launch/secrets.ts";
import { brief } from "../../platform/excerpts.ts";
import { dollars } from "../../results/numbers.ts";
import { sha256 } from "../../platform/hash.ts";

/** An answer needs no tool. A harness that keeps some is stopped after this many turns. */
const MAX_TURNS = 6;
const LONGEST_WAIT_SECONDS = 60;

/** What the steps of a draft need of a model. */
export interface Asker {
  /** The reply, or why none came. Undefined once no more may be asked. */
  ask(question: string): Promise<{ text: string; fault?: string } | undefined>;
}

export interface Line {
  project: Project;
  agent: Agent;
  executor: Executor;
  session: Session;
  spending: Spending;
  notice(text: string): void;
}

/** Asks in an empty repo, so the model reads none of the team's files and can change none. */
export class HarnessAsker implements Asker {
  requests = 0;
  readonly #line: Line;
  readonly #budget: RunBudget;
  #lastError = "";

  constructor(line: Line) {
    this.#line = line;
    const { trial_budget, jobs, max_wait } = line.project.config.eval;
    const limit = new UsageLimit(max_wait, line.notice, "run the command again");
    this.#budget = new RunBudget(line.spending, trial_budget, jobs, undefined, limit);
    line.session.signal.addEventListener(
      "abort",
      () => this.#budget.stop({ reason: "interrupted", message: "Interrupted" }),
    );
  }

  /** Why no more is asked, once that is so. */
  get stopped(): Stop | undefined {
    const stop = this.#budget.stopped;
    const { spent, limit } = this.#line.spending;
    // The budget words these two for trials.
    if (stop?.reason === "budget") {
      return { ...stop, message: `${dollars(spent)} of the budget of ${dollars(limit)} is spent` };
    }
    return stop?.reason === "harness" ? { ...stop, message: this.#lastError } : stop;
  }

  async ask(question: string): ReturnType<Asker["ask"]> {
    const { project, session, notice } = this.#line;
    for (let errors = 0;; errors++) {
      const cap = await this.#budget.enter();
      if (cap === undefined) return undefined;
      this.requests++;
      const attempt = await this.#attempt(question, cap).catch((error) => {
        this.#budget.leave(cap, { cost: undefined });
        if (!session.signal.aborted) throw error;
      });
      if (!attempt) return undefined;
      const clean = redactor([...attempt.secrets ?? [], ...secretsIn(Deno.env.toObject())]);
      const failure = failureIn(attempt, clean);
      if (failure?.fatal) this.#lastError = failure.message;
      this.#budget.leave(cap, { failure, cost: attempt.usage.cost_usd });
      if (failure?.kind !== "harness") {
        const text = clean(attempt.report);
        return session.signal.aborted && failure ? undefined : { text, fault: failure?.message };
      }
      if (this.stopped) return undefined;
      // The budget itself waits for a usage limit to lift.
      if (failure.refusal) continue;
      const wait = Math.min(project.config.eval.retry_seconds * 2 ** errors, LONGEST_WAIT_SECONDS);
      notice(`Asking again in ${Math.round(wait)} s: ${failure.message}`);
      await this.#budget.pause(wait);
    }
  }

  async #attempt(prompt: string, budget: number): Promise<Attempt> {
    const { project, agent, executor, session } = this.#line;
    const template = emptyTemplate(session, teamFiles(project).workTrees);
    const scenario = { id: "draft", role: NO_ROLE, prompt, files: {}, requires: [], expect: [] };
    const trial = await openTrialFolder({ template, scenario, executor }, session);
    try {
      return await agent({
        trial,
        role: undefined,
        prompt,
        guidance: false,
        servers: [],
        steps: [],
        evalFolder: trial.folder,
        timeoutSeconds: project.config.eval.timeout,
        budget,
        maxTurns: MAX_TURNS,
        answerOnly: true,
      });
    } finally {
      trial.close();
    }
  }
}

/** A crash before any reply is the harness's fault, and is tried again like an API error. */
function failureIn(
  { failure, usage }: Attempt,
  clean: (text: string) => string,
): Attempt["failure"] {
  if (!failure) return undefined;
  const kind = failure.kind === "crash" && !usage.output_tokens ? "harness" : failure.kind;
  return { ...failure, kind, message: brief(clean(failure.message), 200) };
}

/** A line that sets data apart in a question. It is made from the data, so none of it holds one. */
export function fenceFor(data: unknown): string {
  return `=====${sha256(JSON.stringify(data)).slice(0, 12)}`;
}
