import { gitSetting } from "./settings.ts";

/** The name that was given, else git's `user.name`. */
export function statedName(root: string, given: string | undefined): string | undefined {
  return given?.trim() || gitSetting(root, "user.name");
}

/** Who makes a decision: the stated name, else the login. */
export function personName(root: string, given: string | undefined): string {
  return statedName(root, given) || Deno.env.get("USER") || Deno.env.get("USERNAME") || "unknown";
}
