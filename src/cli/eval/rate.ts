import { type Command, command } from "../_command.ts";
import { asking } from "./_asking_options.ts";

export default function (): Command {
  return asking(
    command("rate", "Rate a component's trials against the baseline's, blind and in random order", [
      "stone eval rate guidance.writing",
      "stone eval rate guidance.writing --export sheet.yaml",
    ]),
    async (...args) => await (await import("./_people.ts")).rate(...args),
  );
}
