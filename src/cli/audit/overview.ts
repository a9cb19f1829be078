import { overviewOf } from "../../audit/overview/overview.ts";
import { requireRepoRoot } from "../../git/root.ts";
import { printJson } from "../../ui/terminal.ts";
import { noteProblems } from "../_problems.ts";
import type { AuditFlags } from "./flags.ts";
import { printCosts } from "./overview_costs.ts";
import { printOutlook } from "./overview_outlook.ts";

export async function showOverview({ sessions, anyRepo, since, json }: AuditFlags): Promise<void> {
  const overview = await overviewOf(requireRepoRoot(), { paths: sessions, anyRepo, since });
  if (json) return printJson(overview);
  noteProblems(overview.warnings);
  printCosts(overview);
  printOutlook(overview);
}
