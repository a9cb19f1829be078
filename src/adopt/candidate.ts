import type { Locator } from "../manifest/manifest.ts";

/** Something in the repo that could be adopted. */
export interface Candidate {
  kind: "rule" | "skill" | "role" | "hook";
  /** The words from which its id is made. */
  name: string;
  purpose: string;
  files: string[];
  locator?: Locator;
  /** Set for a rule that is scoped to some files or to a folder. */
  loaded?: "on-use";
}
