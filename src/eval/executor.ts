// The one way in which a trial starts a program: its set-up, its agent, its checks and its grader.
import { type ProcessOptions, type ProcessResult, runProcess } from "../platform/process.ts";

/** What one command needs beyond its workspace. Without a sandbox it has all of that anyway. */
export interface Needs {
  /** Files and folders that it reads, such as a grader's eval folder. */
  reads?: string[];
  /** Files and folders that it writes, such as a harness's login. */
  writes?: string[];
  /** Caches that it uses, from the user's home. */
  caches?: string[];
  /** The names of the user's variables that it gets, in which `*` stands for any text. */
  variables?: string[];
}

export interface ExecutorOptions extends ProcessOptions, Needs {
  /** The user's variables, of which a sandbox lets in only some. */
  inherited?: Record<string, string>;
  /** The variables that stone sets. */
  env: Record<string, string>;
  /** The trial's own folder. A sandbox lets the command write to `repo`, `tmp` and `home` in it. */
  trialFolder: string;
}

export interface Executor {
  /** As rows and results record it. `command` is the config's `eval.sandbox_command`. */
  name: "none" | "bubblewrap" | "command";
  run(argv: readonly string[], options: ExecutorOptions): Promise<ProcessResult>;
}

/** Starts each program as it is, with the user's rights. */
export const DIRECT: Executor = {
  name: "none",
  run: (argv, options) =>
    runProcess(argv, { ...options, env: { ...options.inherited, ...options.env } }),
};
