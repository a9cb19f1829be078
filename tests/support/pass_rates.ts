// Sets of scenarios for simulated evals: each draws one scenario's true pass rate.
import { seededRandom } from "../../src/platform/random.ts";

export type Random = () => number;
type Draw = (random: Random) => number;

export const PASS_RATES = {
  easy: between(0.8, 1),
  mixed: between(0, 1),
  hard: between(0, 0.2),
  "coin-flip": between(0.5, 0.5),
  "all-pass": between(1, 1),
  /** Fitted to five agents on Terminal-Bench: most tasks always pass, or never. */
  "terminal-bench": beta(0.18, 0.17),
  /** Fitted to tau-bench's airline tasks, which are flakier. */
  "tau-bench": beta(0.64, 0.86),
  /** Its 50 airline tasks as published: so many passed 0, 1, 2, 3 and 4 of four trials. */
  "tau-bench-trials": oneOf(
    [14, 12, 10, 4, 10].flatMap((tasks, passes) => Array<number>(tasks).fill(passes / 4)),
  ),
} satisfies Record<string, Draw>;

export type SetName = keyof typeof PASS_RATES;
export const REAL_SHAPED: SetName[] = ["terminal-bench", "tau-bench", "tau-bench-trials"];

function between(low: number, high: number): Draw {
  return (random) => low + (high - low) * random();
}

function oneOf(rates: readonly number[]): Draw {
  return (random) => rates[Math.floor(random() * rates.length)];
}

/** Jöhnk's method, drawn ahead because it is slow. */
function beta(a: number, b: number): Draw {
  const random = seededRandom(1);
  const rates: number[] = [];
  while (rates.length < 20_000) {
    const x = random() ** (1 / a);
    const total = x + random() ** (1 / b);
    if (total > 0 && total <= 1) rates.push(x / total);
  }
  return oneOf(rates);
}
