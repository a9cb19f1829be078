// Writes small sessions into the Claude Code store of a test repo's home.
import type { TestRepo } from "./repo.ts";

/** A tool call, a typed line, or a row of its own. */
export type Step = { tool: string; input?: object } | { typed: string } | { row: object };

export interface SessionOptions {
  /** It starts at noon, UTC. */
  day?: string;
  model?: string;
  /** The session whose first steps it repeats with the same ids, and how many. */
  forkOf?: [id: string, steps: number];
}

export const skill = (name: string): Step => ({ tool: "Skill", input: { skill: name } });
export const shell = (command: string): Step => ({ tool: "Bash", input: { command } });
export const listing = (...names: string[]): Step => ({
  row: { type: "attachment", attachment: { type: "skill_listing", names } },
});

/** The tokens of each reply. */
export const REPLY = { input: 10, output: 20, cache_read: 3000, cache_write: 400 };

/** Returns the file's path from the repo. Each tool call is one reply. */
export function storeSession(
  repo: TestRepo,
  id: string,
  steps: readonly Step[],
  { day = "2026-10-01", model = "test-model", forkOf = [id, 0] }: SessionOptions = {},
): string {
  const rows = steps.flatMap((step, index) => {
    const name = `${index < forkOf[1] ? forkOf[0] : id}-${index}`;
    return rowsOf(step, name, model).map((row, part) => ({
      cwd: repo.root,
      sessionId: id,
      version: "2.1.358",
      uuid: `${name}-${part}`,
      parentUuid: null,
      timestamp: new Date(Date.parse(`${day}T12:00Z`) + index * 60_000 + part).toISOString(),
      ...row,
    }));
  });
  const path = `../home/.claude/projects/${repo.root.replace(/[^a-zA-Z0-9]/g, "-")}/${id}.jsonl`;
  repo.write(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  return path;
}

function rowsOf(step: Step, name: string, model: string): object[] {
  if ("row" in step) return [step.row];
  const user = (content: unknown): object => ({ type: "user", message: { role: "user", content } });
  if ("typed" in step) {
    return [user(step.typed.replace(/^\/\S+/, "<command-name>$&</command-name>"))];
  }
  const usage = {
    input_tokens: REPLY.input,
    output_tokens: REPLY.output,
    cache_read_input_tokens: REPLY.cache_read,
    cache_creation_input_tokens: REPLY.cache_write,
  };
  const content = [{
    type: "tool_use",
    id: `call-${name}`,
    name: step.tool,
    input: step.input ?? {},
  }];
  return [
    {
      type: "assistant",
      message: { id: `reply-${name}`, role: "assistant", model, content, usage },
    },
    user([{ type: "tool_result", tool_use_id: `call-${name}`, content: "Done" }]),
  ];
}

/** Commits everything as if on that day. */
export function commitOn(repo: TestRepo, day: string): void {
  repo.git("add", "-A");
  repo.git("commit", "-q", "-m", `Work of ${day}`, `--date=${day}T00:00:00Z`);
}
