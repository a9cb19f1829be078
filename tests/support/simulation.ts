// Plays evals of components whose true worth is known, and counts the verdicts that stone gives.
import { seededRandom } from "../../src/platform/random.ts";
import {
  effectInterval,
  intervalDespiteErrors,
  type Looks,
  type Pair,
  summariseEffect,
  type Verdict,
  verdictOf,
} from "../../src/results/interval.ts";
import { PASS_RATES, type Random, type SetName } from "./pass_rates.ts";

const MIN_GAIN = 0.1;

export interface Size {
  scenarios: number;
  trials: number;
}

/** The component, and how its eval is run. */
export interface Conditions {
  /** The true mean gain. */
  worth: number;
  /** The gain comes from a few scenarios that it turns around, not a little from each. */
  concentrated?: boolean;
  stopEarly?: boolean;
  /** So many runs are pooled, with a look after each, until there is a verdict. */
  runs?: number;
  /** This side plays only the first trial of each scenario, and of the first run. */
  single?: Side;
  /** This share of one side's passes, failures or both end as errors. */
  errors?: { side: Side; hide: "passes" | "failures" | "any"; share: number };
  looks?: Looks;
}

export interface Design extends Size, Conditions {
  set: SetName;
}

type Side = "with" | "without";
export type Shares = Record<Verdict | "saved", number>;

/** The trials of one scenario on one side, and its true pass rate. */
interface Played {
  rate: number;
  trials: number;
  outcome: number;
  errors: number;
}

/** Each size in each set of scenarios. */
export function designs(
  sizes: readonly (readonly number[])[],
  conditions: Conditions,
  sets: readonly SetName[] = Object.keys(PASS_RATES) as SetName[],
): Design[] {
  return sizes.flatMap(([scenarios, trials]) =>
    sets.map((set) => ({ scenarios, trials, set, ...conditions }))
  );
}

/** The share of evals that end in each verdict, and the share of trials that were not played. */
export function simulate(design: Design, evals: number): Shares {
  const random = seededRandom(design.scenarios * 1000 + design.trials);
  const counts: Shares = { helps: 0, harms: 0, "no-gain": 0, inconclusive: 0, saved: 0 };
  for (let count = 0; count < evals; count++) {
    const { verdict, rounds } = playEval(design, random);
    counts[verdict]++;
    counts.saved += 1 - rounds / (design.trials * (design.runs ?? 1));
  }
  for (const key of Object.keys(counts) as (keyof Shares)[]) counts[key] /= evals;
  return counts;
}

/** The share of evals whose verdict proposes removal. */
export function dropped(shares: Shares): number {
  return shares["no-gain"] + shares.harms;
}

/**
 * The verdict is the interval's alone. What stone adds to that (the limit on errors, and the
 * reasons that settle nothing) only withholds verdicts.
 */
function playEval(design: Design, random: Random): { verdict: Verdict; rounds: number } {
  const { trials, stopEarly, runs = 1, worth } = design;
  const pooled = drawScenarios(design, random);
  let verdict: Verdict = "inconclusive";
  let rounds = 0;
  for (let run = 1; run <= runs; run++) {
    // A run stops on its own trials, and is pooled afterwards.
    const own = stopEarly && run > 1 ? pooled.map(([a, b]) => unplayed(a.rate, b.rate)) : pooled;
    for (let round = 1; round <= trials; round++) {
      playRound(own, design, rounds++ === 0, random);
      if (stopEarly && round < trials && judge(own, design) !== "inconclusive") break;
    }
    if (own !== pooled) own.forEach((pair, index) => addTo(pooled[index], pair));
    verdict = judge(pooled, design);
    // The owner goes on after a right verdict too, so that any later wrong one counts.
    if (runs > 1 && isWrong(verdict, worth)) break;
  }
  return { verdict, rounds };
}

function isWrong(verdict: Verdict, worth: number): boolean {
  if (verdict === "helps") return worth <= 0;
  return verdict === "harms" ? worth >= 0 : verdict === "no-gain" && worth >= MIN_GAIN;
}

function judge(pairs: readonly Pair<Played>[], { looks }: Design): Verdict {
  const interval = looks
    ? effectInterval(summariseEffect(pairs), looks)
    : intervalDespiteErrors(pairs);
  return verdictOf(interval, MIN_GAIN);
}

function playRound(
  pairs: readonly Pair<Played>[],
  { single, errors }: Design,
  isFirst: boolean,
  random: Random,
): void {
  for (const [index, side] of (["with", "without"] as const).entries()) {
    if (side === single && !isFirst) continue;
    const share = errors?.side === side ? errors.share : 0;
    const lostPasses = errors?.hide === "failures" ? 0 : share;
    const lostFailures = errors?.hide === "passes" ? 0 : share;
    for (const pair of pairs) {
      const cell = pair[index];
      const passed = Number(random() < cell.rate);
      if (share > 0 && random() < (passed ? lostPasses : lostFailures)) cell.errors++;
      else {
        cell.trials++;
        cell.outcome += passed;
      }
    }
  }
}

function addTo(pooled: Pair<Played>, run: Pair<Played>): void {
  for (const side of [0, 1]) {
    pooled[side].trials += run[side].trials;
    pooled[side].outcome += run[side].outcome;
    pooled[side].errors += run[side].errors;
  }
}

/** Over all scenarios that could be drawn, the mean difference is exactly `worth`. */
function drawScenarios(design: Design, random: Random): Pair<Played>[] {
  const { scenarios, set, worth, concentrated } = design;
  const size = Math.abs(worth);
  const pairs: Pair<Played>[] = [];
  while (pairs.length < scenarios) {
    const rate = PASS_RATES[set](random);
    const lift = concentrated ? Number(random() < size) : size;
    const worse = rate * (1 - lift);
    pairs.push(worth < 0 ? unplayed(worse, worse + lift) : unplayed(worse + lift, worse));
  }
  return pairs;
}

function unplayed(own: number, baseline: number): Pair<Played> {
  return [
    { rate: own, trials: 0, outcome: 0, errors: 0 },
    { rate: baseline, trials: 0, outcome: 0, errors: 0 },
  ];
}
