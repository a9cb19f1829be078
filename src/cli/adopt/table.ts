import type { Found } from "../../adopt/discover.ts";
import { adoptedContent } from "../../manifest/adopted.ts";
import { adoptedCost, type ContextCost } from "../../render/inventory.ts";
import { paint, print, table } from "../../ui/terminal.ts";

export type Priced = Found & { tokens: ContextCost };

/** Gives each component its estimated tokens. */
export function price(root: string, found: readonly Found[]): Priced[] {
  return found.map((item) => ({ ...item, tokens: adoptedCost(item, adoptedContent(root, item)) }));
}

export function printFound(priced: readonly Priced[]): void {
  if (priced.length === 0) {
    return print("Found no instruction file, skill, agent or hook of the repo's own.");
  }
  const rows = priced.map(({ id, files, tokens, entry }) => [
    id,
    String(tokens.always || "-"),
    String(tokens.on_use || "-"),
    (files.find((path) => path.endsWith("SKILL.md")) ?? files.join(", ")) +
    (entry ? paint("dim", " (tracked)") : ""),
  ]);
  print(table(["Component", "Always", "On use", "Where"], rows, [1, 2]));
  const always = priced.reduce((sum, { tokens }) => sum + tokens.always, 0);
  print(
    `\nAlways and On use are estimated tokens: about ${always} are always loaded, over all harnesses.`,
  );
}
