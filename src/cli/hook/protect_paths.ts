import { protectPaths } from "../../hook/protect_paths.ts";
import { respond } from "./respond.ts";

/** The entry of this hook's own bundle. Returns the exit code. */
export function runProtectPaths(harness: string): Promise<number> {
  return respond(protectPaths, harness);
}
