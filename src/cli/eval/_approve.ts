import { StoneError } from "../../platform/errors.ts";
import { isInteractive, note, print } from "../../ui/terminal.ts";
import type { RunFlags } from "./_run_options.ts";

/** Shows the estimate. Where spending is `unbounded`, asks a person at a terminal, and throws on no. */
export async function approveSpending(
  estimate: string,
  unbounded: boolean,
  { dryRun, yes, json }: RunFlags,
): Promise<void> {
  (dryRun && !json ? print : note)(estimate);
  if (dryRun || yes || json || !unbounded || !isInteractive()) return;
  const { answer, confirm } = await import("../../ui/prompts.ts");
  if (await answer(confirm({ message: "Run with no --budget?" }))) return;
  throw new StoneError("Cancelled", { exitCode: 2 });
}
