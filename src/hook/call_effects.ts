import { patchChanges } from "../shell/patch.ts";
import { type Effects, pathFrom } from "../shell/path_write.ts";
import type { ToolCall } from "./payload.ts";

/** What a call would change. The shell's reader is loaded only for a command. */
export async function effectsOf({ kind, text, cwd }: ToolCall): Promise<Effects> {
  if (kind === "shell") return (await import("../shell/effects.ts")).shellEffects(text, cwd);
  const changes = kind === "patch" ? patchChanges(text, cwd) : [{ path: pathFrom(cwd, text) }];
  return { changes, commits: [] };
}
