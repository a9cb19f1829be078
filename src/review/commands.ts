// The commands that a review tells people to run.
import { shellQuote } from "../platform/text.ts";
import type { ComponentState } from "../render/inventory.ts";
import { SCRIPTED } from "../results/row.ts";
import { type HarnessModel, targetName } from "./harness_model.ts";

export function stoneCommand(...words: string[]): string {
  return ["stone", ...words.map(shellQuote)].join(" ");
}

/** Evaluates a component on each target and scenario; with none, on what the eval chooses. */
export function evalArguments(
  id: string,
  targets: readonly HarnessModel[],
  scenarios: readonly string[] = [],
): string[] {
  if (targets.length === 0) return ["eval", id];
  if (targets.every(({ harness }) => harness === SCRIPTED)) {
    return ["eval", id, "--harness", SCRIPTED];
  }
  const models = [...new Set(targets.map(targetName))].join(",");
  // The flag splits at commas, so it cannot name an id that holds one.
  const isChosen = scenarios.length > 0 && !scenarios.some((name) => name.includes(","));
  return ["eval", id, "--model", models, ...isChosen ? ["--scenario", scenarios.join(",")] : []];
}

export function evalCommand(
  id: string,
  targets: readonly HarnessModel[],
  scenarios?: readonly string[],
): string {
  return stoneCommand(...evalArguments(id, targets, scenarios));
}

/** The next step toward a result: the eval, or first its scenarios. */
export function measureCommand(
  { entry, scenarios }: ComponentState,
  targets: readonly HarnessModel[],
  only?: readonly string[],
): string {
  return scenarios ? evalCommand(entry.id, targets, only) : stoneCommand("eval", "new", entry.id);
}
