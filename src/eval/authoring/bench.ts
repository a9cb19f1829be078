// Tries a draft in the workspace that a trial of it would get.
import type { Project } from "../../config/project.ts";
import { StoneError } from "../../platform/errors.ts";
import * as v from "../../platform/valibot.ts";
import { SCRIPTED } from "../../results/row.ts";
import { renderedHarnesses } from "../agents/targets.ts";
import { type Arm, designOf } from "../arms.ts";
import type { Executor } from "../executor.ts";
import { Templates } from "../run/templates.ts";
import { NO_ROLE, POOL_COMPONENT, poolSchema } from "../scenarios/schema.ts";
import type { Session } from "../session.ts";
import { openTrialFolder } from "../trial/open.ts";
import { SetupFailed } from "../trial/set_up.ts";
import type { Draft, Drafting } from "./draft.ts";
import { installKeyOf } from "./install.ts";
import { failed, type Fault, faultOf } from "./proof.ts";

const AS_IT_IS: Arm = { name: "with", off: [], replaced: {} };

/** Gives a draft's fault, or undefined if it is sound. Several calls may run at once. */
export type Bench = (draft: Draft, signal: AbortSignal) => Promise<Fault | undefined>;

/** Commits with the same lock files share one install for as long as the session lasts. */
export function openBench(
  project: Project,
  { install, timeoutSeconds }: Drafting,
  executor: Executor,
  session: Session,
): Bench {
  const templates = new Templates({
    project,
    evalFolder: session.newFolder(),
    design: designOf([AS_IT_IS]),
    harnesses: renderedHarnesses(project, SCRIPTED),
    installKey: ({ repo_commit }) => installKeyOf(project.root, repo_commit!, install),
  }, session);
  return async (draft, signal) => {
    const suite = v.parse(poolSchema, { component: POOL_COMPONENT, scenarios: [draft.scenario] });
    const scenario = { ...suite.scenarios[0], role: NO_ROLE };
    try {
      const template = templates.get(scenario, AS_IT_IS);
      const trial = await openTrialFolder({ template, scenario, executor }, session, signal);
      return await faultOf(draft, trial, timeoutSeconds).finally(() => trial.close());
    } catch (error) {
      if (error instanceof SetupFailed) return failed("its set-up fails", "setup", error.result);
      if (!(error instanceof StoneError) || signal.aborted) throw error;
      return { reason: `it cannot be tried: ${error.message}` };
    }
  };
}
