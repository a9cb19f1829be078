import { selfCommand } from "./self.ts";

/**
 * The command line that runs a user's TypeScript or JavaScript module in a child of this stone,
 * with no other runtime installed. Append the script's arguments.
 */
export function scriptCommand(path: string): string[] {
  return [...selfCommand(), "--run-script", path];
}
