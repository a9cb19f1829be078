// Whether a result still speaks for the component as it is today.
import { MANIFEST_PATH } from "../config/layout.ts";
import { loadManifest } from "../manifest/manifest.ts";
import { StoneError } from "../platform/errors.ts";
import { tryGit } from "../platform/git.ts";
import type { ComponentState } from "../render/inventory.ts";
import { modelProfileHash } from "../results/provenance.ts";
import type { StoredResult } from "../results/result_reader.ts";
import type { ReviewContext } from "./context.ts";

/** Why a result is not current; undefined if it is. */
export function stalenessOf(
  context: ReviewContext,
  state: ComponentState,
  result: StoredResult,
): string | undefined {
  const measured = measuredHash(context, state, result);
  if (measured === undefined) return "it does not say which text it measured";
  if (measured !== state.hash) return "the component has changed since";
  if (hasOldProfile(context, result)) return "the model profile has changed since";
  return undefined;
}

export function hasOldProfile({ project }: ReviewContext, { measurement }: StoredResult): boolean {
  const { scripted, harness, model_profile_hash: hash } = measurement;
  return !scripted && hash !== undefined && hash !== modelProfileHash(project, harness);
}

/**
 * The hash of the component that a result measured. An older file holds none, but the manifest of
 * the commit that added the file does. A shallow clone cannot tell which commit that was.
 */
export function measuredHash(
  { project: { root } }: ReviewContext,
  { entry }: ComponentState,
  { path, measurement }: StoredResult,
): string | undefined {
  if (measurement.component_hash) return measurement.component_hash;
  const log = ["log", "-1", "--diff-filter=A", "--format=%H %P", "--", `:(literal)${path}`];
  const [commit, parent] = (tryGit(root, log) ?? "").trim().split(" ");
  if (!commit) return entry.hash;
  if (!parent && tryGit(root, ["rev-parse", "--is-shallow-repository"]) === "true") {
    return undefined;
  }
  const text = tryGit(root, ["show", `${commit}:${MANIFEST_PATH}`]);
  try {
    const { manifest } = loadManifest({ read: () => text, list: () => [] });
    return manifest.components.find(({ id }) => id === entry.id)?.hash;
  } catch (error) {
    if (error instanceof StoneError) return undefined;
    throw error;
  }
}
