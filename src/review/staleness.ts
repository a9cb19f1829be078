// Whether a result still speaks for the component as it is today.
import { MANIFEST_PATH } from "../core/layout.ts";
import { tryGit } from "../git/run.ts";
import { loadManifest } from "../manifest/manifest.ts";
import { StoneError } from "../platform/errors.ts";
import { versionParts } from "../platform/version.ts";
import type { ComponentState } from "../render/inventory.ts";
import { modelProfileHash } from "../results/provenance.ts";
import type { StoredResult } from "../results/result_reader.ts";
import type { ReviewContext } from "./context.ts";

/** One way in which today differs from what a result measured. */
export interface StaleCause {
  kind: "edited" | "model-profile" | "harness-version" | "scenarios" | "unknown";
  /** Names today's state, so that a person can accept this change and not the next. */
  now: string;
  /** Completes "… since". */
  text: string;
}

export function changesSince(
  context: ReviewContext,
  state: ComponentState,
  scenariosHash: string | undefined,
  result: StoredResult,
): StaleCause[] {
  const { harness, scripted, harness_version, model_profile_hash, scenarios_hash } =
    result.measurement;
  const changes: StaleCause[] = [];
  const compare = (
    kind: StaleCause["kind"],
    then: string | undefined,
    now: string | undefined,
    text: string,
  ): void => {
    if (then && now && then !== now) changes.push({ kind, now: now.slice(0, 12), text });
  };
  const measured = measuredHash(context, state, result);
  if (measured === undefined) {
    changes.push({ kind: "unknown", now: "", text: "the component may have changed" });
  }
  compare("edited", measured, state.hash, "the component has changed");
  compare("scenarios", scenarios_hash, scenariosHash, "its scenarios have changed");
  if (scripted) return changes;
  const version = context.harnessVersions.get(harness);
  compare(
    "model-profile",
    model_profile_hash,
    modelProfileHash(context.project, harness),
    "the model profile has changed",
  );
  compare(
    "harness-version",
    majorVersion(harness_version),
    majorVersion(version),
    `${harness} has gone from ${harness_version} to ${version}`,
  );
  return changes;
}

/** As in semantic versioning, where the second number of a 0.x version marks a breaking change. */
function majorVersion(version: string | undefined): string | undefined {
  const parts = versionParts(version ?? "");
  return parts.slice(0, parts[0] === 0 ? 2 : 1).join(".") || undefined;
}

/**
 * The hash of the component that a result measured. An older file holds none, but the manifest of
 * the commit that added the file does. A shallow clone cannot tell which commit that was.
 */
function measuredHash(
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
