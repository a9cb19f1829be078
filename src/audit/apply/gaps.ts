// What an audit did not show about the repo in which it is applied.
import { roleModels } from "../../config/project.ts";
import type { ReviewContext } from "../../review/context.ts";
import type { AuditedComponent, AuditResult } from "../result.ts";

/** Sentences for the pull request, beside the audit's own limits. */
export function gapsOf(
  { project, components }: ReviewContext,
  result: AuditResult,
  removed: readonly AuditedComponent[],
): string[] {
  const isRemoved = (id: string): boolean => removed.some((one) => one.id === id);
  const others = project.adapters.filter(({ id }) =>
    id !== result.harness &&
    components.some(({ entry, loading }) =>
      isRemoved(entry.id) && (loading[id]?.when ?? "never") !== "never"
    )
  );
  const models = roleModels(project, result.harness, "implementer").filter((model) =>
    model !== result.model
  );
  const added = components.filter(({ entry }) =>
    !result.components.some(({ id }) => id === entry.id)
  );
  const stay =
    result.comparisons.at(-1)?.off.filter((id) =>
      !isRemoved(id) && components.some(({ entry }) => entry.id === id)
    ) ?? [];
  return [
    ...others.map(({ name }) => `${name} loses text too, and no trial ran in it.`),
    ...models.map((model) => `The repo names the model ${model}, and no trial ran on it.`),
    ...added.length > 0
      ? [`The audit did not know of ${added.map(({ entry }) => entry.id).join(", ")}.`]
      : [],
    ...stay.length > 0
      ? [`The pruned set-up of the trials also lacked ${stay.join(", ")}, which this change keeps.`]
      : [],
  ];
}
