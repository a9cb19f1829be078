import { COMMANDS } from "./_commands.ts";

/** Runs stone and returns its exit code. */
export async function main(args: readonly string[]): Promise<number> {
  // A hook runs before every tool call of an agent, so the form that is installed skips the parser.
  const [command, name, flag, harness] = args;
  if (command === "hook" && flag === "--harness" && args.length === 4) {
    const { isHookName, runHook } = await import("./hook/run.ts");
    if (isHookName(name)) return await runHook(name, harness);
  }
  return await (await import("./_program.ts")).runProgram(COMMANDS, args);
}
