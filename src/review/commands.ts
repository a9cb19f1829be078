// The commands that a review tells people to run.
import { shellQuote } from "../platform/text.ts";
import type { Target } from "./targets.ts";

export function stoneCommand(...words: string[]): string {
  return ["stone", ...words.map(shellQuote)].join(" ");
}

export function evalArguments(id: string, { harness, model }: Target): string[] {
  return ["eval", id, "--harness", harness, "--model", model];
}

/** One command line that evaluates a component on each target. */
export function evalCommand(id: string, targets: readonly Target[]): string {
  if (targets.length === 0) return stoneCommand("eval", id);
  // An eval that has a failing trial exits with 1, which must not stop the next one.
  return targets.map((target) => stoneCommand(...evalArguments(id, target))).join("; ");
}
