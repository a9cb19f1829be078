import { type Command, jsonOption } from "../_command.ts";

export interface AskingFlags {
  by?: string;
  export?: string;
  import?: string;
  summary?: boolean;
  json?: boolean;
}

/** The arguments of a command that asks a person about stored trials. */
export function asking(
  base: Command,
  run: (id: string, runs: string[], flags: AskingFlags) => Promise<void>,
): Command {
  return base
    .argument("<id>", "The component")
    .argument("[runs.jsonl...]", "The trials (default: every run in .cornerstone/eval-runs)")
    .option("--by <name>", "Who answers (default: git's user.name)")
    .option("--export <file>", "Write the open questions to a YAML sheet")
    .option("--import <file>", "Store the answers of a sheet")
    .option("--summary", "Ask nothing; report what is stored")
    .addOption(jsonOption())
    .action((id: string, runs: string[], _flags: unknown, self: Command) =>
      run(id, runs, self.optsWithGlobals<AskingFlags>())
    );
}
