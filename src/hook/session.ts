import { workTreeFiles } from "../config/layout.ts";
import { roleNames } from "../config/roles.ts";
import type { Protocol } from "./protocol.ts";
import { projectRoot } from "./work_tree.ts";

/** Who makes a tool call, and in which project. */
export interface Session {
  harness: string;
  /** Usually one. An agent that has changed folder may be in a second. */
  roots: string[];
  /** The agent that the payload names. */
  agent?: string;
}

export function sessionOf(protocol: Protocol, folder: string, agent?: string): Session {
  const named = protocol.project_variable && Deno.env.get(protocol.project_variable);
  const folders = new Set([folder, Deno.cwd(), ...(named ? [named] : [])]);
  const roots = new Set([...folders].flatMap((start) => projectRoot(start) ?? []));
  return { harness: protocol.id, roots: [...roots], agent: agent?.trim().toLowerCase() };
}

/** The payload's agent if it is a role, else `STONE_ROLE`. */
export function namedRole({ roots, agent }: Session): string | undefined {
  const isRole = agent && roots.some((root) => roleNames(workTreeFiles(root)).includes(agent));
  return isRole ? agent : Deno.env.get("STONE_ROLE")?.trim().toLowerCase() || undefined;
}
