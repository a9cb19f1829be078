import { toJsonSchema } from "@valibot/to-json-schema";
import type * as v from "./valibot.ts";

/** A JSON Schema for editors, from a validator. Rules that it cannot express are left out. */
export function editorSchema(schema: v.GenericSchema, title: string): object {
  return { title, ...toJsonSchema(schema, { errorMode: "ignore", typeMode: "input" }) };
}
