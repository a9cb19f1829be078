// The one way in which a trial starts a program: its set-up, its agent, its checks and its grader.
import { type ProcessOptions, type ProcessResult, runProcess } from "../platform/process.ts";

export interface ExecutorOptions extends ProcessOptions {
  env: Record<string, string>;
  /** The trial's own folder, which holds its workspace. The command needs to write nowhere else. */
  trialFolder: string;
  /** Folders of the eval that this command needs to read, and the agent must not. */
  reads?: string[];
}

export interface Executor {
  name: string;
  run(argv: readonly string[], options: ExecutorOptions): Promise<ProcessResult>;
}

/** Starts each program as it is, with the user's rights. */
export const DIRECT: Executor = { name: "direct", run: runProcess };
