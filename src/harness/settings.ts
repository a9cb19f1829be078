import { resolve } from "node:path";
import { parse as parseToml, TomlError } from "smol-toml";
import { fileError } from "../platform/errors.ts";
import { readText } from "../platform/files.ts";
import { parseJson } from "../platform/json_edit.ts";
import { parseYaml } from "../platform/yaml.ts";

export interface Settings {
  data: unknown;
  lineOf(keys: readonly string[]): number | undefined;
}

/** A harness's JSON, TOML or YAML file, named from the repo's root or absolutely. It may be absent. */
export function readSettings(root: string, path: string): Settings | undefined {
  const text = readText(resolve(root, path), path);
  if (text === undefined) return undefined;
  if (/\.ya?ml$/.test(path)) return parseYaml(text, path);
  if (!path.endsWith(".toml")) return parseJson(text, path);
  try {
    return { data: parseToml(text), lineOf: () => undefined };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw fileError(path, error.line, error.message.split("\n")[0], "Mend this line");
  }
}
