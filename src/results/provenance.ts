import type { Project } from "../config/project.ts";
import { profileFacts } from "../manifest/baseline.ts";
import { now, today } from "../platform/clock.ts";

/** The present moment as a row's `date`. */
export function timestamp(): string {
  return `${today()}T${now().toTimeString().slice(0, 8)}`;
}

/** The hash of the model profile that a harness uses; undefined if it has none. */
export function modelProfileHash(project: Project, harness: string): string | undefined {
  return profileFacts(project, harness).model_profile_hash;
}
