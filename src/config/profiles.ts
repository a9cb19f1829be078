import { dataIds, repoSource, shippedSource } from "../core/data_files.ts";
import type { RepoFiles } from "../core/layout.ts";
import { isRecord } from "../platform/data.ts";
import { count, listOf, text } from "../platform/fields.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";
import { waiverSchema } from "./schema_gate.ts";

const names = v.optional(listOf(text), []);

const profileSchema = v.looseObject({
  name: v.optional(text),
  purpose: v.optional(text, "A profile of this repo."),
  triggers: names,
  stages: names,
  roles: names,
  plan_form: v.optional(text, "none"),
  mode: v.optional(v.picklist(["agent-centric", "hybrid", "human-centric"]), "hybrid"),
  gates: v.optional(
    v.record(v.string(), v.picklist(["human", "check", "required", "skip", "if-needed", "always"])),
    {},
  ),
  checks: names,
  limits: v.optional(v.looseObject({ pr_changed_lines: v.optional(count) }), {}),
  outputs: names,
  waivers: v.optional(v.array(waiverSchema), []),
});

export type Profile = v.InferOutput<typeof profileSchema> & { id: string };

/** The shipped profiles and the repo's own. */
export function profileIds(files: RepoFiles): string[] {
  return dataIds(files, "profiles");
}

/** A shipped profile, with what `.cornerstone/profiles/<id>.yaml` adds to it; or the repo's own. */
export function loadProfile(files: RepoFiles, id: string): Profile | undefined {
  const shipped = shippedSource(`framework/profiles/${id}.yaml`);
  const own = repoSource(files, `profiles/${id}.yaml`);
  const base = shipped && parseWith(profileSchema, shipped);
  if (!own) return base && { ...base, id };
  const extra = parseWith(profileSchema, own);
  if (!base) return { ...extra, id };
  const given = Object.entries(extra).filter(([key]) => isRecord(own.data) && key in own.data);
  return {
    ...base,
    ...Object.fromEntries(given),
    id,
    gates: { ...base.gates, ...extra.gates },
    checks: [...new Set([...base.checks, ...extra.checks])],
    limits: { ...base.limits, ...extra.limits },
  };
}
