import { type Command, command, jsonOption } from "./_command.ts";
import { dateValue } from "./_values.ts";

export default function (): Command {
  return command("usage", "Show what stored sessions used and obeyed, and what that costs", [
    "stone usage",
    "stone usage --since 2026-10-01 --json",
    "stone usage --sessions ~/exported --any-repo",
    "stone usage --save",
  ])
    .option("--sessions <path...>", "Read these files or folders, not the harnesses' own stores")
    .option("--any-repo", "Keep sessions that were recorded in another folder")
    .option("--since <date>", "Only sessions that went on until this day or later", dateValue)
    .option("--save", "Keep the counts in .cornerstone/usage/, to be committed")
    .addOption(jsonOption())
    .action(async (flags) => (await import("./usage/run.ts")).runUsage(flags));
}
