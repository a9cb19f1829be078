// The commands that lead from a set-up to its pull request, each with its price.
import type { Project } from "../../config/project.ts";
import { stoneCommand } from "../../review/commands.ts";
import { trialPrice } from "../price.ts";
import type { Target } from "./target.ts";

const STAGES = ["adopt", "draft", "accept", "quick", "run", "apply"] as const;

export type Stage = typeof STAGES[number];

export interface Step {
  stage: Stage | "mend";
  command: string;
  purpose: string;
  /** Estimated. */
  usd: number;
  trials?: number;
  /** Sentences on where the price comes from, and on what the command needs. */
  notes?: string[];
}

const QUICK_TRIALS = 80;
/** The simulated mean, as docs/statistics.md has it. */
const RUN_TRIALS = 600;
/** Drafting one component takes a few requests, where a trial takes a dozen. */
const TRIALS_A_DRAFT = 0.5;
/** A budget that only just covers the estimate would stop half of all runs early. */
const HEADROOM = 1.5;

/** The step `first` and all after it, for an audit of so many components. */
export function stepsFrom(first: Stage, project: Project, target: Target, count: number): Step[] {
  const { usd: each, basis } = trialPrice(project, target, target.setupTokens);
  const notes = [
    `A trial is priced at $${each.toFixed(2)}, which is ${basis}.`,
    ...target.model === undefined ? ["Put the name of your model in place of MODEL."] : [],
    ...target.missing ? [`It starts \`${target.missing}\`, which is not on your PATH.`] : [],
    ...target.metered ? [] : ["To set a --budget, first give the model's price in `eval.prices`."],
  ];
  const free = (words: string[], purpose: string): Omit<Step, "stage"> => (
    { command: stoneCommand(...words), purpose, usd: 0 }
  );
  const paid = (words: string[], purpose: string, trials: number): Omit<Step, "stage"> => {
    const usd = Number((trials * each).toPrecision(2));
    const budget = target.metered ? ["--budget", String(roundedUp(usd * HEADROOM))] : [];
    return {
      command: stoneCommand("audit", ...words, ...target.flags, ...budget),
      purpose,
      usd,
      notes,
    };
  };
  const steps: Record<Stage, Omit<Step, "stage">> = {
    adopt: free(["adopt", "--yes"], "Track them. Your files do not change"),
    draft: paid(["--draft"], "Your model drafts checks and tasks", count * TRIALS_A_DRAFT),
    accept: free(["audit", "--accept"], "Read the drafts, and accept them"),
    quick: {
      ...paid(["--run", "--quick"], "See the agent with it all and without", QUICK_TRIALS),
      trials: QUICK_TRIALS,
    },
    run: { ...paid(["--run"], "Find out what can go", RUN_TRIALS), trials: RUN_TRIALS },
    apply: free(["audit", "--apply"], "Remove that, and get the pull request's text"),
  };
  return STAGES.slice(STAGES.indexOf(first)).map((stage) => ({ stage, ...steps[stage] }));
}

/** Whole dollars, with two figures at most. */
function roundedUp(usd: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(usd)) - 1);
  return Math.max(1, Math.ceil(usd / unit) * unit);
}
