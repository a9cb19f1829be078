// The trigger that belongs to no one component: a model profile changed, or a model was released.
import { splitModel } from "../config/models.ts";
import { loadProject } from "../config/project.ts";
import { modelProfileOf, profileFacts } from "../manifest/baseline.ts";
import type { ReviewRecord } from "../manifest/reviews.ts";
import { editManifest } from "../manifest/write.ts";
import { usageError } from "../platform/errors.ts";
import { withLock } from "../platform/lock.ts";
import { sortedUnique } from "../platform/text.ts";
import { stoneCommand } from "./commands.ts";
import { readContext, type ReviewContext } from "./context.ts";
import { type Choice, signedRecord } from "./decision.ts";
import { openNeeds } from "./needs.ts";
import type { Standing } from "./standing.ts";
import type { Trigger } from "./trigger.ts";

/** The profile to run, which is also what `stone review` calls this item. */
export const REFRESH = "adapter-refresh";

/** Each clears once the evals have run on the new state, or a person records the refresh. */
export function refreshTriggers(context: ReviewContext, standings: readonly Standing[]): Trigger[] {
  const { project, baseline, results } = context;
  const causes = standings.flatMap(openNeeds).map(({ cause }) => cause);
  const next = stoneCommand("review", REFRESH);
  return project.config.harness.flatMap((harness): Trigger[] => {
    const then = baseline[harness];
    const now = profileFacts(project, harness);
    const runs = [...results.values()].flat().map(({ measurement }) => measurement)
      .filter((run) => run.harness === harness);
    const isRerun = runs.some((run) => run.model_profile_hash === now.model_profile_hash) &&
      !causes.some((cause) => cause.startsWith(`model-profile ${harness} `));
    const listed = now.models.filter((model) => !then.models.includes(model));
    const untried = sortedUnique([...listed, ...then.new_models ?? []])
      .filter((model) => !runs.some((run) => run.model === model));
    const profile = modelProfileOf(project, harness)?.id ?? harness;
    return [
      ...then.model_profile_hash === now.model_profile_hash || isRerun ? [] : [{
        trigger: "model-profile",
        reason: `The model profile ${profile} has changed: run the ${REFRESH} profile`,
        next,
      }],
      ...untried.map((model) => ({
        trigger: "new-model",
        reason: `${model} is new for ${harness}: run the ${REFRESH} profile`,
        next,
      })),
    ];
  });
}

/** Notes that a vendor has released a model. A name with no `<harness>:` is the first harness's. */
export function recordNewModel(root: string, name: string): void {
  withLock(root, () => {
    const { project: { config }, baseline } = readContext(loadProject(root));
    const { harness = config.harness[0], model } = splitModel(name.trim(), config.harness);
    if (!/^\S{1,200}$/.test(model)) {
      throw usageError(
        `Cannot record the model "${name}"`,
        "Write it as <model> or <harness>:<model>",
      );
    }
    baseline[harness].new_models = sortedUnique([...baseline[harness].new_models ?? [], model]);
    editManifest(root, (manifest) => manifest.review_baseline = baseline);
  });
}

/** Records that the refresh is done, for the model profiles as they are today. */
export function recordRefresh(root: string, { by, reason }: Choice): ReviewRecord {
  return withLock(root, () => {
    const { project, baseline } = readContext(loadProject(root));
    const refreshed = { ...signedRecord(root, "refresh", by), basis: "person", reason };
    for (const [harness, old] of Object.entries(baseline)) {
      baseline[harness] = {
        ...old,
        ...profileFacts(project, harness),
        new_models: undefined,
        refreshed: structuredClone(refreshed),
      };
    }
    editManifest(root, (manifest) => manifest.review_baseline = baseline);
    return refreshed;
  });
}
