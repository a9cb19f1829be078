import type { Protocol } from "./protocol.ts";
import { projectRoot } from "./work_tree.ts";

/** Who makes a tool call. Names are lower-case. */
export interface Caller {
  harness: string;
  /** The agent that the payload names, which may or may not be a role. */
  agent?: string;
  /** The role that `STONE_ROLE` names. */
  launchedAs?: string;
}

export interface Session {
  caller: Caller;
  /** The project's root. An agent that has changed folder may be in a second one too. */
  roots: string[];
}

/** Who calls, and each project that the payload's folder, this process or the harness points to. */
export function sessionOf(protocol: Protocol, folder: string, agent?: string): Session {
  const named = protocol.project_variable && Deno.env.get(protocol.project_variable);
  const folders = new Set([folder, Deno.cwd(), ...(named ? [named] : [])]);
  const roots = new Set([...folders].flatMap((start) => projectRoot(start) ?? []));
  const [fromPayload, launchedAs] = [agent, Deno.env.get("STONE_ROLE")]
    .map((name) => name?.trim().toLowerCase() || undefined);
  return { caller: { harness: protocol.id, agent: fromPayload, launchedAs }, roots: [...roots] };
}
