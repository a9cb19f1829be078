import { editorSchema } from "../platform/json_schema.ts";
import { configSchema } from "./schema.ts";

/** The JSON Schema with which an editor completes and checks the config. */
export function configJsonSchema(): object {
  return editorSchema(configSchema, "Cornerstone config");
}
