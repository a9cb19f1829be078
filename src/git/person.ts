import { tryGit } from "./run.ts";

/** Who makes a decision: the name that was given, else git's `user.name`, else the login. */
export function personName(root: string, given: string | undefined): string {
  return given?.trim() || tryGit(root, ["config", "user.name"]) || Deno.env.get("USER") ||
    Deno.env.get("USERNAME") || "unknown";
}
