import { runUsage } from "../usage/run.ts";
import type { AuditFlags } from "./flags.ts";

export async function showOverview(flags: AuditFlags): Promise<void> {
  await runUsage(flags);
}
