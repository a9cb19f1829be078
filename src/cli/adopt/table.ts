import type { Discovery, Found } from "../../adopt/discover.ts";
import { NON_LATIN } from "../../adopt/find_text.ts";
import type { LeftOut } from "../../adopt/left_out.ts";
import { type Costs, costsOf, type HarnessCost } from "../../manifest/costs.ts";
import { SKILL_FILE } from "../../manifest/skill_files.ts";
import { paint, print, table } from "../../ui/terminal.ts";
import { costCells, printLoading } from "../_loading.ts";

export type Priced = Found & Costs;

/** Gives each component its estimated tokens on each configured harness. */
export function price(root: string, { found, maps }: Discovery): Priced[] {
  return found.map((item) => ({ ...item, ...costsOf(root, item, maps) }));
}

export function printFound(
  priced: readonly Priced[],
  harnesses: readonly HarnessCost[],
  leftOut: readonly LeftOut[],
): void {
  if (priced.length === 0) {
    print("Found no instruction file, skill, agent, command, server or hook that stone can track.");
  } else {
    const rows = priced.map((item) => [item.id, ...costCells(item), whereCell(item)]);
    print(`${table(["Component", "Always", "On use", "Where"], rows, [1, 2])}\n`);
    printLoading(priced, harnesses);
  }
  if (leftOut.length > 0) print("\nLeft out:");
  for (const { path, why } of leftOut) print(`  ${path}: ${why}`);
}

/** An id spells a title in Latin letters, so a title in another script is shown too. */
function whereCell({ files, locator, entry }: Priced): string {
  const title = locator?.section ?? "";
  return [
    files.find((path) => path.endsWith(SKILL_FILE)) ?? files.join(", "),
    NON_LATIN.test(title) ? `: ${title}` : "",
    entry ? paint("dim", " (tracked)") : "",
  ].join("");
}
