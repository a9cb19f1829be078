// Plays evals of components whose true worth is known, and counts the verdicts that stone gives.
import { seededRandom } from "../../src/platform/random.ts";
import {
  effectInterval,
  summariseEffect,
  type Verdict,
  verdictOf,
} from "../../src/results/interval.ts";
import { earlyVerdict } from "../../src/results/stopping.ts";

export const SCENARIOS = [3, 5, 10, 15, 20, 30, 50];
export const TRIALS = [1, 2, 3, 5, 10];
const MIN_GAIN = 0.1;

/** The range of a scenario's pass rate without the component. */
export const SETS = {
  easy: [0.8, 1],
  mixed: [0, 1],
  hard: [0, 0.2],
  "coin-flip": [0.5, 0.5],
  "all-pass": [1, 1],
} as const;

export interface Design {
  scenarios: number;
  trials: number;
  set: keyof typeof SETS;
  /** The true mean gain. */
  worth: number;
  /** The gain comes from a few scenarios that it turns around, not a little from each. */
  concentrated?: boolean;
  stopEarly?: boolean;
}

export type Shares = Record<Verdict | "saved", number>;

/** Every size and scenario set. */
export function grid(rest: Omit<Design, "scenarios" | "trials" | "set">): Design[] {
  return SCENARIOS.flatMap((scenarios) =>
    TRIALS.flatMap((trials) => everySet({ scenarios, trials, ...rest }))
  );
}

export function everySet(design: Omit<Design, "set">): Design[] {
  return Object.keys(SETS).map((set) => ({ ...design, set: set as Design["set"] }));
}

/** The share of evals that end in each verdict, and the share of trials that were not played. */
export function simulate(design: Design, evals: number): Shares {
  const random = seededRandom(design.scenarios * 1000 + design.trials);
  const shares: Shares = { helps: 0, harms: 0, "no-gain": 0, inconclusive: 0, saved: 0 };
  for (let count = 0; count < evals; count++) {
    const { verdict, rounds } = playEval(design, random);
    shares[verdict] += 1 / evals;
    shares.saved += (1 - rounds / design.trials) / evals;
  }
  return shares;
}

function playEval(design: Design, random: () => number): { verdict: Verdict; rounds: number } {
  const pairs = Array.from({ length: design.scenarios }, () => {
    const [own, base] = passRates(design, random);
    const cell = (rate: number) => ({ rate, trials: 0, outcome: 0 });
    return [cell(own), cell(base)] as const;
  });
  for (let rounds = 1;; rounds++) {
    for (const pair of pairs) {
      for (const cell of pair) {
        cell.trials++;
        if (random() < cell.rate) cell.outcome++;
      }
    }
    if (rounds === design.trials) {
      return { verdict: verdictOf(effectInterval(summariseEffect(pairs)), MIN_GAIN), rounds };
    }
    if (!design.stopEarly) continue;
    const verdict = earlyVerdict(summariseEffect(pairs), {
      rounds: design.trials,
      minGain: MIN_GAIN,
    });
    if (verdict !== "inconclusive") return { verdict, rounds };
  }
}

/** One scenario's true pass rates, with and without. Their mean difference is exactly `worth`. */
function passRates({ set, worth, concentrated }: Design, random: () => number): [number, number] {
  const [low, high] = SETS[set];
  const rate = low + (high - low) * random();
  const size = Math.abs(worth);
  const [better, worse] = concentrated
    ? (random() < size ? [1, 0] : [rate, rate])
    : [rate * (1 - size) + size, rate * (1 - size)];
  return worth < 0 ? [worse, better] : [better, worse];
}
