import type { Effects } from "./path_write.ts";
import { followCode } from "./follow.ts";
import { NotPlain, PLAIN_PARSER } from "./plain_parser.ts";

/** What a shell command would change, as far as that can be told without running it. */
export async function shellEffects(command: string, cwd: string): Promise<Effects> {
  try {
    return followCode(command, cwd, PLAIN_PARSER);
  } catch (error) {
    if (!(error instanceof NotPlain)) throw error;
    return followCode(command, cwd, await import("unbash"));
  }
}
