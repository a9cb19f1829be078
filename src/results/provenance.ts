import type { Project } from "../config/project.ts";
import { now, today } from "../platform/clock.ts";
import { canonicalJson } from "../platform/data.ts";
import { sha256 } from "../platform/hash.ts";

/** The present moment as a row's `date`. */
export function timestamp(): string {
  return `${today()}T${now().toTimeString().slice(0, 8)}`;
}

/**
 * The hash of the model profile that a harness uses; undefined if it has none. The date of the
 * profile's last review and its sources change no run, so they are left out.
 */
export function modelProfileHash(project: Project, harness: string): string | undefined {
  const profile = project.modelProfiles.find((candidate) => candidate.harness === harness);
  return profile && sha256(canonicalJson({ ...profile, reviewed: undefined, sources: undefined }));
}
