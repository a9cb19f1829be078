import { configJsonSchema } from "../config/json_schema.ts";
import { scenariosSchema } from "../eval/scenarios/schema.ts";
import { editorSchema } from "../platform/json_schema.ts";
import { printJson } from "../platform/terminal.ts";
import { Argument, type Command, command } from "./_command.ts";

const SCHEMAS: Record<string, () => object> = {
  config: configJsonSchema,
  scenarios: () => editorSchema(scenariosSchema, "Cornerstone eval scenarios"),
};

export default function (): Command {
  return command("schema", "Print the JSON Schema of a file that you write, for editors", [
    "stone schema config",
    "stone schema scenarios > scenarios.schema.json",
  ])
    .addArgument(new Argument("<file>").choices(Object.keys(SCHEMAS)))
    .option("--json", "Accepted; the output is always JSON")
    .action((file: string) => printJson(SCHEMAS[file]()));
}
