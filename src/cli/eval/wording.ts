import { type Command, command, jsonOption } from "../_command.ts";
import type { WordingOptions } from "./wording_run.ts";

export default function (): Command {
  return command("wording", "Start a rewrite of a component to compare, or put one in its place", [
    "stone eval wording rule.agents-testing short",
    "stone eval rule.agents-testing --wordings --trials 3",
    "stone eval wording rule.agents-testing short --use",
  ])
    .argument("<id>", "The component")
    .argument("<name>", "The wording's name")
    .option("--use", "Make it the component's text, and keep the old text as a wording")
    .option("--dry-run", "Show the changes, and write nothing")
    .addOption(jsonOption())
    .action(async (id: string, name: string, _flags: unknown, self: Command) => {
      const { wordingCommand } = await import("./wording_run.ts");
      wordingCommand(id, name, self.optsWithGlobals<WordingOptions>());
    });
}
