import { usageError } from "../platform/errors.ts";
import { type Command, command } from "./_command.ts";

export default function (): Command {
  return command("personas", "Not built yet").action(() => {
    throw usageError("Cannot run personas: it is not built yet");
  });
}
