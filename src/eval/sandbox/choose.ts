// Decides where the programs of a trial run.
import type { Project } from "../../config/project.ts";
import type { SandboxMode } from "../../config/schema_eval.ts";
import { StoneError } from "../../platform/errors.ts";
import { DIRECT, type Executor } from "../executor.ts";

export interface SandboxRequest {
  /** `--sandbox`. By default `eval.sandbox` of the config. */
  sandbox?: SandboxMode;
  /** Told, once for each project, that there is no sandbox and why. */
  notice?(text: string): void;
}

/** The executor for a project's trials. Refuses where a sandbox is required and there is none. */
export function chooseExecutor(project: Project, request: SandboxRequest = {}): Promise<Executor> {
  if ((request.sandbox ?? project.config.eval.sandbox) !== "require") {
    return Promise.resolve(DIRECT);
  }
  return Promise.reject(new StoneError("Cannot run in a sandbox: there is none", { exitCode: 2 }));
}
