import { dataIds, repoSource, shippedSource } from "../core/data_files.ts";
import type { RepoFiles } from "../core/layout.ts";
import { count, listOf, text } from "../platform/fields.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";

const byRole = v.optional(v.record(v.string(), text), {});

const modelProfileSchema = v.looseObject({
  harness: text,
  vendor: v.optional(text),
  models: v.optional(listOf(text), []),
  status: v.optional(text, "active"),
  reviewed: v.optional(text),
  defaults: v.optional(
    v.looseObject({
      /** Role, or `default`, to its model. */
      role_models: byRole,
      effort: byRole,
      instruction_file_max_lines: v.optional(count, 300),
    }),
    {},
  ),
});

export type ModelProfile = v.InferOutput<typeof modelProfileSchema> & { id: string };

/** The shipped model profiles and the repo's own. */
export function modelProfileIds(files: RepoFiles): string[] {
  return dataIds(files, "models");
}

/** The repo's `.cornerstone/models/<id>.yaml`, else the shipped one. */
export function loadModelProfile(files: RepoFiles, id: string): ModelProfile | undefined {
  const source = repoSource(files, `models/${id}.yaml`) ??
    shippedSource(`framework/models/${id}.yaml`);
  return source && { ...parseWith(modelProfileSchema, source), id };
}

/** Splits `<harness>:<model>`. The prefix counts only if it is one of `harnesses`. */
export function splitModel(
  name: string,
  harnesses: readonly string[],
): { harness?: string; model: string } {
  const harness = harnesses.find((id) => name.startsWith(`${id}:`));
  return { harness, model: harness ? name.slice(harness.length + 1) : name };
}
