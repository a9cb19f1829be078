// Compares texts by their runs of words, whatever their case, wrapping and markup.

const RUN = 3;
/** A text with fewer runs is found in others by chance. */
export const MIN_RUNS = 5;
/** The share of one text's runs that another must hold to count as repeating it. */
export const OVERLAP = 0.8;

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** Each run of three words. The first heading is left out, since a copy may have another title. */
export function wordRuns(text: string): Set<string> {
  const words = wordsOf(text.replace(/^#.*$/m, ""));
  return new Set(words.slice(RUN - 1).map((_, index) => words.slice(index, index + RUN).join(" ")));
}

/** The share of `runs` that `holder` has too; 0 if there are none. */
export function shareIn(runs: ReadonlySet<string>, holder: ReadonlySet<string>): number {
  return [...runs].filter((run) => holder.has(run)).length / Math.max(runs.size, 1);
}
