import type { Project } from "../../config/project.ts";
import type { Adapter } from "../../harness/adapters.ts";
import type { Design } from "../arms.ts";

/** What the workspaces of one run are built from. */
export interface Recipe {
  project: Project;
  /** The eval's folder on disk, which holds its fixtures and patches. */
  evalFolder: string;
  design: Design;
  /** The harnesses that a generated component is rendered for. */
  harnesses: readonly string[];
  /** The real harness that plays. Without one, what any of the repo's harnesses loads counts. */
  player?: Adapter;
}
