import { distance } from "fastest-levenshtein";
import { usageError } from "./errors.ts";

/** The candidate that `word` is most likely a misspelling of, if any is near. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  let best: string | undefined;
  let limit = word.length < 4 ? 1 : Math.max(2, Math.floor(word.length / 4));
  for (const candidate of candidates) {
    const gap = distance(plain(word), plain(candidate));
    if (gap > limit) continue;
    best = candidate;
    limit = gap - 1;
  }
  return best;
}

/** A hint for a name that is not known: the near one, or all of them. */
export function suggestion(word: string, candidates: readonly string[]): string {
  const near = closest(word, candidates);
  return near ? `Did you mean "${near}"?` : `Use one of: ${candidates.join(", ")}`;
}

/** Throws a usage error, with a suggestion, for the first of `names` that is not known. */
export function refuseUnknown(
  noun: string,
  names: readonly string[],
  known: readonly string[],
  hintIfNone: string = "There are none to choose from",
): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const hint = known.length > 0 ? suggestion(unknown, known) : hintIfNone;
  throw usageError(`There is no ${noun} "${unknown}"`, hint);
}

/** From 0 for texts with nothing in common to 1 for equal ones. */
export function similarity(a: string, b: string): number {
  return 1 - distance(a, b) / Math.max(a.length, b.length, 1);
}
