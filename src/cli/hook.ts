import { usageError } from "../platform/errors.ts";
import { type Command, command } from "./_command.ts";

export default function (): Command {
  return command("hook", "Not built yet").action(() => {
    throw usageError("Cannot run hook: it is not built yet");
  });
}
