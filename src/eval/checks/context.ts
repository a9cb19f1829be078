import type { Check } from "../../behaviour/check.ts";
import type { AgentChanges } from "../../git/scratch_changes.ts";
import type { TrialFolder } from "../trial/folder.ts";
import type { Conduct } from "./behaviour.ts";
import type { Searcher } from "./searcher.ts";

/** What a check can see of a finished trial. The arm is not part of it. */
export interface CheckContext extends TrialFolder, Pick<Conduct, "events" | "shows" | "cut_short"> {
  prompt: string;
  /** The agent's final text. */
  report: string;
  /** Fails if the agent left the repository unreadable. */
  changes(): Promise<AgentChanges>;
  /** The eval's folder on disk. */
  evalFolder: string;
  /** The behaviour checks in that folder. */
  behaviour: readonly Check[];
  searcher: Searcher;
  signal: AbortSignal;
}

export interface Judgement {
  pass: boolean;
  detail: string;
}
