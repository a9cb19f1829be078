import { assetData } from "../core/assets.ts";
import type { Config } from "./config.ts";
import type { Profile } from "./profiles.ts";

/** The files of `framework/` that profiles and components refer to. Each explains its keys. */
export interface Workflow {
  principles: Record<string, string>;
  /** In order. */
  stages: Record<string, string>;
  modes: Record<string, { human: string[] }>;
  gates: Record<string, { name: string; waivable?: boolean }>;
  /** What each value of a profile's gate means. */
  settings: Record<string, string>;
}

/** The shipped principles, stages, modes and human gates, which no repo changes. */
export function loadWorkflow(): Workflow {
  return {
    principles: assetData("framework/principles.yaml"),
    stages: assetData("framework/stages.yaml"),
    modes: assetData("framework/modes.yaml"),
    ...assetData("framework/gates.yaml") as Pick<Workflow, "gates" | "settings">,
  } as Workflow;
}

/** The mode that a repo runs a profile in. */
export function modeOf({ modes }: Config, { id, mode }: Profile): string {
  return modes[id] ?? mode;
}

/** The sections of a pull request, each with what its author writes there. */
export function pullRequestSections(): { name: string; asks: string }[] {
  const sections = assetData("framework/pull_request.yaml") as Record<string, string>;
  return Object.entries(sections).map(([name, asks]) => ({ name, asks }));
}
