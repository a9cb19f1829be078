import type { Kind } from "../core/kinds.ts";
import type { Locator } from "../manifest/manifest.ts";

/** Something in the repo that could be adopted. */
export interface Candidate {
  kind: Kind;
  /** The words from which its id is made. */
  name: string;
  purpose: string;
  files: string[];
  locator?: Locator;
}
