// What the repo ran on when it was first rendered, so that a review can tell what changed since.
import type { ModelProfile } from "../config/models.ts";
import { type Project, roleModels } from "../config/project.ts";
import { selectComponents } from "../config/selection.ts";
import { KINDS } from "../core/kinds.ts";
import { canonicalJson } from "../platform/data.ts";
import { listOf } from "../platform/fields.ts";
import { sha256 } from "../platform/hash.ts";
import { sortedUnique } from "../platform/text.ts";
import * as v from "../platform/valibot.ts";
import { reviewSchema } from "./reviews.ts";

const models = listOf(v.string());

/** The manifest's `review_baseline`, by harness. */
export const baselineSchema = v.record(
  v.string(),
  v.looseObject({
    model_profile_hash: v.optional(v.string()),
    /** The models that the model profile listed. */
    models: v.optional(models, []),
    role_models: v.optional(v.record(v.string(), models), {}),
    /** Released models that a person has recorded since the last adapter refresh. */
    new_models: v.optional(models),
    /** The last adapter refresh, which moved the profile's hash and models on. */
    refreshed: v.optional(reviewSchema),
  }),
);

export type Baseline = v.InferOutput<typeof baselineSchema>;

/** `recorded`, with today's state for each harness and role that it does not hold yet. */
export function completeBaseline(project: Project, recorded: Baseline = {}): Baseline {
  const roles = activeRoles(project);
  return Object.fromEntries(project.config.harness.map((harness) => {
    const old: Baseline[string] | undefined = recorded[harness];
    const today = Object.fromEntries(
      roles.map((role) => [role, roleModels(project, harness, role)]),
    );
    const role_models = { ...today, ...old?.role_models };
    return [harness, { ...(old ?? profileFacts(project, harness)), role_models }];
  }));
}

export function profileFacts(
  project: Project,
  harness: string,
): { model_profile_hash: string | undefined; models: string[] } {
  const profile = modelProfileOf(project, harness);
  // The date of a profile's last review and its sources change no run.
  const content = profile && canonicalJson({ ...profile, reviewed: undefined, sources: undefined });
  return { model_profile_hash: content && sha256(content), models: profile?.models ?? [] };
}

export function modelProfileOf(project: Project, harness: string): ModelProfile | undefined {
  return project.modelProfiles.find((profile) => profile.harness === harness);
}

/** The roles that are rendered, and the one that acts where none is named. */
export function activeRoles(project: Project): string[] {
  const roles = selectComponents(project).active.filter(({ kind }) => KINDS[kind].isAgent);
  return sortedUnique(["implementer", ...roles.map(({ name }) => name)]);
}
