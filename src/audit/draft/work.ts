// What the steps of a draft share.
import type { Project } from "../../config/project.ts";
import type { Asker } from "./ask.ts";
import type { Tree } from "./sketch.ts";

/** Something of the model's that could not be used, even after it was told why. */
export interface Rejection {
  /** A component's id, or `probes`. */
  about: string;
  reason: string;
  /** The file that holds the reply, from the repo root. */
  reply?: string;
}

/** What has been written so far. */
export interface Tally {
  sorted: Set<string>;
  checks: number;
  probes: number;
  /** How many checks and probes code refused, also those that the model then mended. */
  refused: number;
  rejections: Rejection[];
}

export interface Work {
  project: Project;
  harness: string;
  tree: Tree;
  asker: Asker;
  tally: Tally;
  progress(text: string): void;
}

/** How often the model is asked for one thing before that is reported as missing. */
export const ATTEMPTS = 3;
