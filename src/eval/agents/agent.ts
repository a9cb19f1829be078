import type { AgentEvent } from "../../harness/events/event.ts";
import type { Failure } from "../../harness/launch/failure.ts";
import type { Usage } from "../../harness/usage.ts";
import type { Step } from "../scenarios/schema.ts";
import type { TrialFolder } from "../trial/folder.ts";
import type { Server } from "../workspace/servers.ts";

/** What an agent is given. The arm is not part of it. */
export interface Assignment {
  trial: TrialFolder;
  /** Undefined for the harness's default agent. */
  role: string | undefined;
  prompt: string;
  guidance: boolean;
  /** The MCP servers that the harness starts. */
  servers: readonly Server[];
  /** What the scripted harness plays, and the folder that its `from` files are in. */
  steps: readonly Step[];
  evalFolder: string;
  timeoutSeconds: number;
  /** Ends a wait before the harness has started. */
  signal?: AbortSignal;
  /** The most that the trial may cost, in USD. */
  budget: number;
  /** The agent is stopped after this many turns. That is no failure. */
  maxTurns?: number;
  /** Only an answer is wanted, so the harness is started with as few rights as it can be. */
  answerOnly?: boolean;
}

export interface Attempt {
  report: string;
  usage: Usage;
  stdout: string;
  stderr: string;
  failure?: Failure;
  /** It was stopped at `maxTurns`, so what it would have done next is unknown. */
  cut_short?: boolean;
  /** What the agent did, and the kinds of event that its harness's output can show. */
  events?: AgentEvent[];
  shows?: string[];
  /** Those of the harness's login, which nothing that is stored may hold. */
  secrets?: string[];
}

/** Does one assignment, in a real harness or in the scripted one. */
export type Agent = (assignment: Assignment) => Promise<Attempt>;
