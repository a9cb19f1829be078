import type { AgentChanges } from "../workspace/changes.ts";
import type { Searcher } from "./searcher.ts";

/** What a check can see of a finished trial. The variant is not part of it. */
export interface CheckContext {
  workspace: string;
  /** The trial's own folder, which holds the workspace. */
  trialFolder: string;
  /** The commit at which the agent started. */
  base: string;
  prompt: string;
  /** The agent's final text. */
  report: string;
  /** Fails if the agent left the repository unreadable. */
  changes(): Promise<AgentChanges>;
  /** The eval's folder on disk. */
  evalFolder: string;
  env: Record<string, string>;
  searcher: Searcher;
  signal: AbortSignal;
}

export interface Judgement {
  pass: boolean;
  detail: string;
}
