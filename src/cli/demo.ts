import { usageError } from "../platform/errors.ts";
import { type Command, command } from "./_command.ts";

export default function (): Command {
  return command("demo", "Not built yet").action(() => {
    throw usageError("Cannot run demo: it is not built yet");
  });
}
