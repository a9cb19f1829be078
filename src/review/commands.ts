// The commands that a review tells people to run.
import { shellQuote } from "../platform/text.ts";
import type { ComponentState } from "../render/inventory.ts";
import { SCRIPTED } from "../results/row.ts";
import { type HarnessModel, targetName } from "./targets.ts";

export function stoneCommand(...words: string[]): string {
  return ["stone", ...words.map(shellQuote)].join(" ");
}

/** Evaluates a component on each target; with none, on what the eval chooses. */
export function evalArguments(id: string, targets: readonly HarnessModel[]): string[] {
  if (targets.length === 0) return ["eval", id];
  if (targets.every(({ harness }) => harness === SCRIPTED)) {
    return ["eval", id, "--harness", SCRIPTED];
  }
  return ["eval", id, "--model", [...new Set(targets.map(targetName))].join(",")];
}

export function evalCommand(id: string, targets: readonly HarnessModel[]): string {
  return stoneCommand(...evalArguments(id, targets));
}

/** The next step toward a result: the eval, or first its scenarios. */
export function measureCommand(
  { entry, scenarios }: ComponentState,
  targets: readonly HarnessModel[],
): string {
  return scenarios ? evalCommand(entry.id, targets) : stoneCommand("eval", "new", entry.id);
}
