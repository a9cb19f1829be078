import type { Result, RunOptions, TestRepo } from "./repo.ts";

export interface HookOptions extends RunOptions {
  harness?: string;
  name?: string;
}

/** Sends a payload to a hook. Text is sent as it is. */
export function sendHook(
  repo: TestRepo,
  payload: object | string,
  { harness = "claude-code", name = "protect-paths", ...options }: HookOptions = {},
): Promise<Result> {
  const stdin = typeof payload === "string" ? payload : JSON.stringify(payload);
  return repo.stone("hook", name, "--harness", harness, { stdin, ...options });
}

export function writeCall(path: string, role?: string): object {
  return { tool_name: "Write", tool_input: { file_path: path, content: "" }, agent_type: role };
}

export function shellCall(command: string, role?: string): object {
  return { tool_name: "Bash", tool_input: { command }, agent_type: role };
}
