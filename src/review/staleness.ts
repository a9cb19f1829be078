// Whether a result still speaks for the component as it is today.
import { kindRow } from "../core/kinds.ts";
import { MANIFEST_PATH } from "../core/layout.ts";
import { isShallow } from "../git/ancestry.ts";
import { tryReadLog } from "../git/log.ts";
import { textAt } from "../git/objects.ts";
import { isAdopted, loadManifest } from "../manifest/manifest.ts";
import { parseDate } from "../platform/clock.ts";
import { StoneError } from "../platform/errors.ts";
import { hashFiles } from "../platform/hash.ts";
import { versionParts } from "../platform/version.ts";
import type { ComponentState } from "../render/inventory.ts";
import { isOfRelease2, startOf } from "../results/overlap.ts";
import type { StaleCause } from "../results/present.ts";
import { modelProfileHash } from "../results/provenance.ts";
import type { StoredResult } from "../results/result_reader.ts";
import type { ReviewContext } from "./context.ts";

/** What differs from today in all but the scenarios and the other components. */
export function changesSince(
  context: ReviewContext,
  state: ComponentState,
  result: StoredResult,
): StaleCause[] {
  const { harness, scripted, harness_version, model_profile_hash } = result.measurement;
  const changes: StaleCause[] = [];
  const compare = (
    kind: StaleCause["kind"],
    then: string | undefined,
    now: string | undefined,
    text: string,
  ): void => {
    if (then && now && then !== now) changes.push({ kind, then, now: now.slice(0, 12), text });
  };
  const measured = measuredHash(context, state, result);
  if (measured === undefined) {
    const text = "the component may have changed";
    changes.push({ kind: "unknown", then: result.path, now: "", text });
  }
  compare("edited", measured, state.hash, "the component has changed");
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
  if (hadUnusedRoles(context, state, result)) {
    const text = "release 2.0.0 measured it with shipped roles that the repo did not use";
    changes.push({ kind: "set-up", then: "", now: "", text });
  }
  return changes;
}

/**
 * The components that were on beside the measured one and are gone, by a review or by hand. An
 * older result does not name them, so every removal by a review since its run began counts.
 */
export function removedSince(
  { manifest, components }: ReviewContext,
  result: StoredResult,
): string[] {
  const { beside, component } = result.measurement;
  const gone = (id: string): boolean =>
    id !== component &&
    !components.some((state) => state.entry.id === id && !hasLostText(state));
  if (beside) return beside.filter(gone);
  const start = startOf(result);
  return (manifest.retired ?? [])
    .filter(({ date, time = "23:59:59" }) => `${date}T${time}` >= start)
    .map(({ id }) => id).filter(gone);
}

/** True for adopted text that is no longer in its file. */
export function hasLostText({ entry, hash }: ComponentState): boolean {
  return isAdopted(entry) && entry.files.length > 0 && hash === hashFiles([]);
}

/** Release 2.0.0 gave every trial the shipped workflow, also where the repo had never rendered it. */
function hadUnusedRoles(
  { components }: ReviewContext,
  { entry }: ComponentState,
  { measurement }: StoredResult,
): boolean {
  const day = measurement.date?.slice(0, 10) ?? "";
  return isAdopted(entry) && isOfRelease2(measurement) &&
    !components.some(({ entry: other }) =>
      kindRow(other.kind).isAgent && !isAdopted(other) &&
      (parseDate(other.added ?? "") ?? "") <= day
    );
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
  if (path === "") return entry.hash;
  const [added] = tryReadLog(root, { from: "HEAD", path, only: "additions", max: 1 }) ?? [];
  if (!added) return entry.hash;
  if (added.parents.length === 0 && isShallow(root)) return undefined;
  const text = textAt(root, added.id, MANIFEST_PATH);
  try {
    const { manifest } = loadManifest({ read: () => text, list: () => [] });
    return manifest.components.find(({ id }) => id === entry.id)?.hash;
  } catch (error) {
    if (error instanceof StoneError) return undefined;
    throw error;
  }
}
