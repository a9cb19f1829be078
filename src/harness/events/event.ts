// What an agent did, the same for every harness. Types only, so that the hook can import it.

/** What every event may carry. */
export interface EventContext {
  /** When it happened, in ISO 8601. */
  at?: string;
  /** An attempt that did not run: a hook, a rule, a person or the tool itself refused it. */
  denied?: boolean;
  /** The id of the subagent that did it. Absent for the main agent. */
  subagent?: string;
  /** The same in each copy of the event, as when a fork repeats its parent's history. */
  key?: string;
}

/** The tokens of one reply. `input` leaves out both kinds of cached token. */
export interface Tokens {
  input: number;
  output: number;
  cache_read: number;
  cache_write: number;
}

export type EventBody =
  | { type: "prompt"; text: string }
  /** A slash command, without its slash. */
  | { type: "command"; name: string }
  /** A shell line, not yet parsed. `cwd` is a path like the others, and `.` for the root. */
  | { type: "run"; command: string; cwd?: string }
  /** A path is from the repo's root, with forward slashes, or absolute if it is outside. */
  | { type: "edit"; path: string; added?: string }
  | { type: "read"; path: string }
  | { type: "skill" | "agent"; name: string }
  /** Any other tool. For a tool of an MCP server, `name` leaves out the server. */
  | { type: "tool"; name: string; server?: string }
  /** A hook that left a trace. One that passes silently leaves none. */
  | { type: "hook"; command: string }
  | { type: "say"; text: string }
  | { type: "pushback"; kind: "rejected" | "interrupted" }
  /** What the model was told that it can use. `kind` is `skill`, `agent` or `mcp`. */
  | { type: "offered"; kind: string; names: string[] }
  | { type: "instructions"; path: string }
  /** One reply. `usd` is there only where the harness gives a price for it. */
  | ({ type: "usage"; id: string; model?: string; branch?: string; usd?: number } & Tokens);

export type AgentEvent = EventContext & EventBody;

export type EventType = AgentEvent["type"];
