// What a budget buys, and whether that is enough to decide anything.
import { join } from "node:path";
import type { Project } from "../../config/project.ts";
import { launchFacts } from "../../eval/agents/launch_facts.ts";
import { rowsOf } from "../../eval/run/folder.ts";
import type { RunRecord, StoredRun } from "../../eval/run/record.ts";
import type { Stop } from "../../eval/run/request.ts";
import { StoneError } from "../../platform/errors.ts";
import { plural } from "../../platform/text.ts";
import { mean, sum } from "../../results/measurement.ts";
import { dollars } from "../../results/numbers.ts";
import { isHarnessError, SCRIPTED, type TrialRow } from "../../results/row.ts";
import { type TrialPrice, trialPrice } from "../price.ts";
import type { AuditSubject } from "../subject.ts";

/** So many trials give a price that is better than a guess. */
export const PILOT_TRIALS = 8;
/** How far their mean may be too high. */
const PILOT_ERROR = 1.25;
/** An audit that is sized to the last cent would stop just short half of the time. */
const MARGIN = 1.1;
/** How far a guess may be too high. A budget is refused on one only beyond that. */
const GUESS_ERROR = 10;

/** By this machine's newest audit on that model, finished or not, else as the free report has it. */
export function priceOf(
  project: Project,
  target: { harness: string; model: string },
  subjects: readonly AuditSubject[],
  stored: readonly StoredRun[],
): TrialPrice {
  if (target.harness === SCRIPTED) return { usd: 0, measured: true, basis: "scripted" };
  if (launchFacts(project, target.harness, target.model).free) {
    return { usd: 0, measured: true, basis: "that of a local model" };
  }
  for (const { folder, record } of stored) {
    if (record.harness !== target.harness || record.model !== target.model) continue;
    const costs = costsOf(rowsOf(join(project.root, folder)));
    if (costs.length < PILOT_TRIALS) continue;
    const basis = `the mean of ${plural(costs.length, "earlier trial")}`;
    return { usd: mean(costs), measured: true, basis };
  }
  return trialPrice(project, target, sum(subjects.map(({ tokens }) => tokens)));
}

/** What each trial that counts has cost, where the harness said. */
function costsOf(rows: Iterable<TrialRow>): number[] {
  return [...rows].flatMap((row) => {
    const { cost_usd, judge_cost_usd = 0 } = row.usage;
    return cost_usd === undefined || isHarnessError(row) ? [] : [cost_usd + judge_cost_usd];
  });
}

/** How many trials `budget` pays for at that price; Infinity with no limit. */
export function trialsFor(budget: number | undefined, usd: number): number {
  return budget === undefined || usd === 0 ? Infinity : Math.floor(budget / (usd * MARGIN));
}

/** A round budget that pays for so many trials. */
export function budgetFor(trials: number, usd: number): string {
  const needed = trials * usd * MARGIN;
  const step = needed < 1 ? 0.01 : 1;
  return String(Number((Math.ceil(needed / step + 1e-6) * step).toFixed(2)));
}

/** Throws if `budget` clearly does not pay for `needed` trials. `usual` are those of a good audit. */
export function refuseSmallBudget(
  budget: number | undefined,
  { usd, measured, basis }: TrialPrice,
  { needed, usual, quick }: { needed: number; usual: number; quick: boolean },
): void {
  if (trialsFor(budget, measured ? usd : usd / GUESS_ERROR) >= needed) return;
  const better = usual > needed ? `, or better ${budgetFor(usual, usd)}` : "";
  throw new StoneError(
    `The budget is too small to decide anything: ${dollars(budget)} pays for about ` +
      `${plural(trialsFor(budget, usd), "trial")}, and it takes at least ${needed}. ` +
      `A trial is priced at ${dollars(usd)}, which is ${basis}`,
    {
      hint: `Nothing was spent. Pass --budget ${budgetFor(needed, usd)}${better}` +
        (quick ? "" : ". With --quick it takes fewer trials, and removes nothing"),
      exitCode: 2,
    },
  );
}

/** A stop if, at what the trials so far have taken, a budget is far from paying for all `trials`. */
export function stopAfterPilot(record: RunRecord, trials: number): Stop | undefined {
  const { spent_usd, spent_trials = 0, spent_tokens = 0, settings } = record;
  const { budget = Infinity, budget_tokens = Infinity } = settings;
  const opening = `The budget is too small to decide anything: the first ${spent_trials} trials`;
  const usd = spent_usd / spent_trials;
  if (usd * trials > budget * PILOT_ERROR) {
    const message = `${opening} cost ${dollars(usd)} each, so all ${trials} need a --budget of ` +
      `about ${budgetFor(trials, usd)}`;
    return { reason: "budget", message };
  }
  const tokens = Math.ceil(spent_tokens / spent_trials);
  if (tokens * trials <= budget_tokens * PILOT_ERROR) return undefined;
  const message = `${opening} took ${plural(tokens, "token")} each, so all ${trials} need about ` +
    `${Math.ceil(tokens * trials * MARGIN)}`;
  return { reason: "budget", message, unit: "tokens" };
}
