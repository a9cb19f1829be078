import { usageError } from "../platform/errors.ts";
import { type Command, command } from "./_command.ts";

export default function (): Command {
  return command("task", "Not built yet").action(() => {
    throw usageError("Cannot run task: it is not built yet");
  });
}
