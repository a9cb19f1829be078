import { resolve } from "node:path";
import { readText } from "../platform/files.ts";
import { parseSettings, type Settings } from "../platform/settings_text.ts";
import { parseYaml } from "../platform/yaml.ts";

/** A harness's JSON, TOML or YAML file, named from the repo's root or absolutely. It may be absent. */
export function readSettings(root: string, path: string): Settings | undefined {
  const text = readText(resolve(root, path), path);
  if (text === undefined) return undefined;
  return (/\.ya?ml$/.test(path) ? parseYaml : parseSettings)(text, path);
}
