import { editorSchema } from "../platform/json_schema.ts";
import { configSchema } from "./schema.ts";

export function configJsonSchema(): object {
  return editorSchema(configSchema, "Cornerstone config");
}
