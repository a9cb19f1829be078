import { SCHEMAS } from "../setup/editor_schemas.ts";
import { printJson } from "../ui/terminal.ts";
import { Argument, type Command, command } from "./_command.ts";

export default function (): Command {
  return command("schema", "Print the JSON Schema of a file that you write, for editors", [
    "stone schema config",
    "stone schema scenarios > scenarios.schema.json",
  ])
    .addArgument(new Argument("<file>").choices(Object.keys(SCHEMAS)))
    .option("--json", "Accepted; the output is always JSON")
    .action((file: string) => printJson(SCHEMAS[file]()));
}
