import { type Check, matchersOf } from "./check.ts";

/**
 * The kinds of event that a check needs, and that a record with these `shows` does not hold. Such a
 * record says nothing about the check, since what it lacks may still have happened.
 */
export function unseenBy(check: Check, shows: readonly string[]): string[] {
  const needed = matchersOf(check).map(({ type }) => type === "commit" ? "run" : type);
  return [...new Set(needed)].filter((type) => !shows.includes(type));
}
