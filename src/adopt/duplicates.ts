import { MIN_RUNS, OVERLAP, wordRuns } from "../platform/word_runs.ts";

export interface Duplicate {
  /** The indexes of the text that repeats, and of the one that holds it. */
  copy: number;
  original: number;
  share: number;
}

/** Finds the texts that another text mostly holds, whatever their case, wrapping and markup. */
export function findDuplicates(texts: readonly string[]): Duplicate[] {
  const runs = texts.map(wordRuns);
  const holders = new Map<string, number[]>();
  runs.forEach((set, index) => {
    for (const run of set) if (!holders.get(run)?.push(index)) holders.set(run, [index]);
  });
  return runs.flatMap((set, copy): Duplicate[] => {
    if (set.size < MIN_RUNS) return [];
    const shared = new Map<number, number>();
    for (const run of set) {
      for (const other of holders.get(run)!) shared.set(other, (shared.get(other) ?? 0) + 1);
    }
    // Of a pair, the smaller text is the copy; of equals, the later one.
    const [best] = [...shared]
      .filter(([other]) =>
        runs[other].size > set.size || (runs[other].size === set.size && other < copy)
      )
      .sort((a, b) => b[1] - a[1]);
    return best && best[1] / set.size >= OVERLAP
      ? [{ copy, original: best[0], share: best[1] / set.size }]
      : [];
  });
}
