// The models that a component is judged on.
import { roleModels } from "../config/project.ts";
import { KINDS } from "../core/kinds.ts";
import { activeRoles } from "../manifest/baseline.ts";
import type { ComponentState } from "../render/inventory.ts";
import { UNKNOWN } from "../results/read.ts";
import type { StoredResult } from "../results/result_reader.ts";
import type { ReviewContext } from "./context.ts";
import { type HarnessModel, targetName } from "./harness_model.ts";

/** A model that a role which uses the component runs on. */
export interface ModelInUse extends HarnessModel {
  roles: string[];
  /** The roles that ran on another model when the repo was first rendered. */
  changed: string[];
}

export function modelsInUse(context: ReviewContext, state: ComponentState): ModelInUse[] {
  const { project, baseline } = context;
  const found = new Map<string, ModelInUse>();
  for (const harness of project.config.harness) {
    for (const role of rolesUsing(context, state)) {
      const named = roleModels(project, harness, role);
      for (const model of named.length > 0 ? named : lastModel(context, state, harness)) {
        const name = targetName({ harness, model });
        const inUse = found.get(name) ?? { harness, model, roles: [], changed: [] };
        inUse.roles.push(role);
        if (named.length > 0 && baseline[harness].role_models[role]?.includes(model) === false) {
          inUse.changed.push(role);
        }
        found.set(name, inUse);
      }
    }
  }
  return [...found.values()];
}

/** Where the repo names no model, the one that the component was last measured on stands in. */
function lastModel(
  { results }: ReviewContext,
  { entry }: ComponentState,
  harness: string,
): string[] {
  const last = results.get(entry.id)?.findLast(({ measurement }) =>
    !measurement.scripted && measurement.harness === harness
  );
  return last ? [last.measurement.model] : [];
}

function rolesUsing({ project }: ReviewContext, state: ComponentState): string[] {
  const { entry, definition } = state;
  if (definition?.roles) return definition.roles;
  if (!KINDS[entry.kind].isAgent) return activeRoles(project);
  return [definition?.name ?? entry.id.split(".").slice(1).join("-")];
}

/** The earliest result files name no harness, so there the model alone decides. */
export function isOn({ measurement }: StoredResult, { harness, model }: HarnessModel): boolean {
  return !measurement.scripted && measurement.model === model &&
    [harness, UNKNOWN].includes(measurement.harness);
}
