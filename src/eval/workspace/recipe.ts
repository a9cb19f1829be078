import type { Project } from "../../config/project.ts";
import type { Adapter } from "../../harness/adapters.ts";
import type { Design } from "../arms.ts";
import type { Scenario } from "../scenarios/schema.ts";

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
  /**
   * Scenarios with one key and one set-up command share its result, whatever their commits. That is
   * sound only for a command that installs and builds nothing: else it holds another commit's code.
   */
  installKey?: (scenario: Scenario) => string | undefined;
}
