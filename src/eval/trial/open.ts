import { dirname } from "node:path";
import { commitRest } from "../../git/scratch_changes.ts";
import { resolveInside } from "../../platform/paths.ts";
import type { Session } from "../session.ts";
import { plainLayout } from "../workspace/layer.ts";
import { SETUP_MESSAGE } from "../workspace/slot.ts";
import { workshopOf } from "../workspace/workshop.ts";
import { furnish, type TrialFolder } from "./folder.ts";
import { runSetup } from "./set_up.ts";
import { sharedLayout, type Start } from "./shared_set_up.ts";

export interface OpenTrial extends TrialFolder {
  /** Gives the folder back. With `keep`, it stays on disk as it is. */
  close(keep?: boolean): void;
}

/** A folder with the template's files, as they are after the scenario's set-up. */
export async function openTrialFolder(
  start: Start,
  session: Session,
  signal: AbortSignal = session.signal,
): Promise<OpenTrial> {
  const { template, scenario, executor } = start;
  const workshop = workshopOf(session);
  const shared = scenario.setup ? await sharedLayout(start, session) : undefined;
  await session.allowInterrupt();
  const { slot, base } = await workshop.enter(shared ?? plainLayout(template, workshop));
  const close = (keep = false): void => workshop.leave(slot, keep ? "keep" : "reuse");
  try {
    const { workTrees } = template;
    const trial = furnish({ folder: slot.folder, base, workTrees, executor, signal });
    if (scenario.setup && !shared) {
      await runSetup(trial, scenario);
      trial.base = await commitRest(trial, SETUP_MESSAGE);
    }
    Deno.mkdirSync(dirname(trial.index), { recursive: true });
    Deno.copyFileSync(resolveInside(trial.workspace, ".git/index"), trial.index);
    return { ...trial, close };
  } catch (error) {
    close();
    throw error;
  }
}
