import { StoneError } from "../platform/errors.ts";

/** The result of `work`, or undefined if a fault in the user's files stops it. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof StoneError) return undefined;
    throw error;
  }
}
