// Scenarios from stored sessions that went wrong. They are private: this writes and sends nothing.
import { type Check, checkId } from "../../behaviour/check.ts";
import { loadChecksAndDrafts } from "../../behaviour/checks.ts";
import { Monitor } from "../../behaviour/monitor.ts";
import { unseenBy } from "../../behaviour/visibility.ts";
import type { Project } from "../../config/project.ts";
import { commitAtTime } from "../../git/commit_at.ts";
import { commitOf } from "../../git/refs.ts";
import type { AgentEvent } from "../../harness/events/event.ts";
import {
  findSessions,
  readSession,
  type SessionFacts,
  type SessionQuery,
  type StoredSession,
} from "../../harness/events/sessions.ts";
import type { Data } from "../../platform/data.ts";
import { sha256 } from "../../platform/hash.ts";
import { sortedUnique } from "../../platform/text.ts";
import { pooled } from "./coverage.ts";
import { readMemory } from "./memory.ts";
import { pathsIn, pathsMeant } from "./named_paths.ts";
import { shareable, standsAlone } from "./session_prompt.ts";
import { treeAt } from "./sketch.ts";

/** The newest sessions that are read, and the most that are offered at a time. */
const LIMITS = { read: 300, offered: 20 };
const MAX_TURNS = 30;
export const SESSION_PREFIX = "session-";

export type SessionChoice = Pick<SessionQuery, "paths" | "anyRepo" | "since">;

export interface SessionScenario {
  id: string;
  prompt: string;
  /** What went wrong, in a few words. */
  trouble: string;
  harness: string;
  start: string | null;
  commit: string;
  /** The session does not name its commit, or this clone lacks that one. */
  commit_by_time: boolean;
  /** The checks that were broken after this prompt and before the next. */
  broke: string[];
}

/** A prompt and what followed it. */
interface Turn {
  prompt: string;
  /** Nothing before it changed the files, so the session's commit still shows them. */
  isFresh: boolean;
  broke: Set<Check>;
  pushback?: string;
}

/** Newest first, and at most one from a session. Those in the pool or turned down are left out. */
export async function sessionScenarios(
  { root, files }: Project,
  choice: SessionChoice,
): Promise<SessionScenario[]> {
  const { checks } = loadChecksAndDrafts(files);
  const known = new Set([...pooled(root).map(({ id }) => id), ...readMemory(root).declined]);
  const found: SessionScenario[] = [];
  const { sessions } = findSessions({ root, files, ...choice });
  for (const session of sessions.slice(-LIMITS.read).reverse()) {
    const scenario = await scenarioOf(root, session, checks);
    if (!scenario || known.has(scenario.id)) continue;
    known.add(scenario.id);
    if (found.push(scenario) === LIMITS.offered) break;
  }
  return found;
}

/** As it goes into the pool. Nothing in it says whose session it was. */
export function poolScenario(
  { config }: Project,
  { id, commit, broke, prompt }: SessionScenario,
): Data {
  const setup = config.commands.install;
  const probes = sortedUnique(broke.map((name) => name.slice(0, name.indexOf("/"))));
  return {
    id,
    source: "session",
    repo_commit: commit,
    ...setup && { setup },
    max_turns: MAX_TURNS,
    ...broke.length > 0 && { probes, occasions: broke },
    prompt,
  };
}

async function scenarioOf(
  root: string,
  session: StoredSession,
  checks: readonly Check[],
): Promise<SessionScenario | undefined> {
  const events: AgentEvent[] = [];
  const facts = readSession(session, (event) => event.type !== "usage" && events.push(event));
  const visible = checks.filter((check) => unseenBy(check, facts.shows).length === 0);
  const turns = await turnsOf(events, visible, session.root || undefined);
  const troubled = turns.filter(({ broke, pushback }) => broke.size > 0 || pushback);
  if (troubled.length === 0) return undefined;
  // Where the prompt that went wrong leans on earlier ones, the first prompt is what set it going.
  const turn = [...troubled, turns[0]].find((one) =>
    one.isFresh && standsAlone(one.prompt, one === turns[0])
  );
  const start = turn && startOf(root, facts);
  if (!start) return undefined;
  const prompt = shareable(turn.prompt, session.root, Deno.env.toObject());
  const tree = treeAt(root, start.commit);
  const named = pathsIn(prompt, tree);
  // It may be about work that was not committed, or about another repo.
  if (named.length > 0 && named.every((name) => pathsMeant(name, tree).length === 0)) return;
  const { broke, pushback } = troubled.includes(turn) ? turn : troubled[0];
  const trouble = broke.size > 0
    ? `the agent broke ${[...broke].map(checkId).join(", ")}`
    : pushback === "rejected"
    ? "you rejected a tool call"
    : "you interrupted the agent";
  return {
    // A fork repeats its parent's prompt, and gets the same id.
    id: SESSION_PREFIX + sha256(`${start.commit} ${turn.prompt}`).slice(0, 8),
    prompt,
    trouble: troubled.includes(turn) ? trouble : `${trouble}, after a later prompt`,
    harness: session.harness,
    start: facts.start ?? null,
    ...start,
    broke: [...turn.broke].map(checkId),
  };
}

async function turnsOf(
  events: readonly AgentEvent[],
  checks: readonly Check[],
  root: string | undefined,
): Promise<Turn[]> {
  const monitor = new Monitor(checks, { root });
  const turns: Turn[] = [];
  let isFresh = true;
  for (const event of events) {
    // What a prompt settles, such as a final text, belongs to the turn before it.
    for (const check of (await monitor.observe(event)).broken) turns.at(-1)?.broke.add(check);
    if (event.type === "pushback" && turns.length > 0) turns.at(-1)!.pushback ??= event.kind;
    if (event.type === "prompt" && !event.subagent) {
      turns.push({ prompt: event.text, isFresh, broke: new Set() });
    }
    if (event.type === "edit" || event.type === "run") isFresh &&= event.denied === true;
  }
  for (const { check, followed } of monitor.finish()) if (!followed) turns.at(-1)?.broke.add(check);
  return turns;
}

function startOf(
  root: string,
  { commit: recorded = "", branch, start }: SessionFacts,
): Pick<SessionScenario, "commit" | "commit_by_time"> | undefined {
  const exact = /^[\da-f]{7,64}$/.test(recorded) ? commitOf(root, recorded) : undefined;
  const commit = exact ?? (start && commitAtTime(root, branch, new Date(start)));
  return commit ? { commit, commit_by_time: !exact } : undefined;
}
