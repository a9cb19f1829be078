import { usageError } from "../platform/errors.ts";
import { type Command, command } from "./_command.ts";

export default function (): Command {
  return command("list", "Not built yet").action(() => {
    throw usageError("Cannot run list: it is not built yet");
  });
}
