// JSON Schemas in the repo, with which an editor checks and completes the files that people write.
import { configJsonSchema } from "../config/json_schema.ts";
import type { FileChange } from "../core/file_change.ts";
import { HOME, type RepoFiles } from "../core/layout.ts";
import { scenariosSchema } from "../eval/scenarios/schema.ts";
import { sameData } from "../platform/data.ts";
import { editorSchema } from "../platform/json_schema.ts";

export const SCHEMAS: Record<string, () => object> = {
  config: configJsonSchema,
  scenarios: () => editorSchema(scenariosSchema, "Cornerstone eval scenarios"),
};

export const CONFIG_SCHEMA_PATH = `${HOME}/config.schema.json`;
export const CONFIG_SCHEMA_COMMENT = "# yaml-language-server: $schema=config.schema.json";

/** The schema files that are absent or out of date. One that is not stone's is left alone. */
export function schemaChanges(files: RepoFiles): FileChange[] {
  return Object.entries(SCHEMAS).flatMap(([name, make]): FileChange[] => {
    const path = `${HOME}/${name}.schema.json`;
    const schema = make();
    const before = files.read(path);
    // One line, so that it does not count against the size of the change that brings it.
    const after = `${JSON.stringify(schema)}\n`;
    if (before === undefined) return [{ path, action: "create", after }];
    const old = ownSchema(before);
    return old && !sameData(old, schema) ? [{ path, action: "update", before, after }] : [];
  });
}

/** The paths of the schema files that stone wrote. */
export function writtenSchemas(files: RepoFiles): string[] {
  return Object.keys(SCHEMAS).map((name) => `${HOME}/${name}.schema.json`)
    .filter((path) => ownSchema(files.read(path) ?? ""));
}

function ownSchema(text: string): unknown {
  try {
    const schema = JSON.parse(text);
    return schema.title.startsWith("Cornerstone ") ? schema : undefined;
  } catch {
    return undefined;
  }
}
