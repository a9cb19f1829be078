import { join } from "node:path";
import type { Contender } from "./_suite.ts";

export interface Measured {
  /** The median wall time, from the start of the process to its end. */
  ms: number;
  /** The largest resident size of any one of its processes. */
  mib: number;
  runs: number;
}

const BUDGET_MS = 10_000;

/** Times the contenders in turns, each round starting with another. `time` is GNU time. */
export async function measure(
  contenders: readonly Contender[],
  time: string,
  runs?: number,
): Promise<Measured[]> {
  const start = performance.now();
  const mib: number[] = [];
  for (const contender of contenders) mib.push(await peakMemory(contender, time));
  const rounds = runs ??
    Math.max(5, Math.min(41, Math.floor(BUDGET_MS / (performance.now() - start))));
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < contenders.length; turn++) {
      const index = (round + turn) % contenders.length;
      times[index].push(await timeOnce(contenders[index]));
    }
  }
  return times.map((all, index) => ({ ms: median(all), mib: mib[index], runs: rounds }));
}

/** Also serves as the warm-up. */
async function peakMemory(contender: Contender, time: string): Promise<number> {
  const file = join(contender.repo.base, "peak-memory");
  await timeOnce({ ...contender, argv: [time, "-q", "-f", "%M", "-o", file, ...contender.argv] });
  return Number(Deno.readTextFileSync(file)) / 1024;
}

async function timeOnce(contender: Contender): Promise<number> {
  await contender.reset?.();
  const start = performance.now();
  const { code, output } = await contender.repo.run(contender.argv, contender);
  const ms = performance.now() - start;
  if (code === (contender.code ?? 0)) return ms;
  throw new Error(`Cannot time "${contender.argv.join(" ")}": exit code ${code}\n${output}`);
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
