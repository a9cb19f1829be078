import { type Data, isRecord } from "../platform/data.ts";
import { readText, writeText } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { resolveInside } from "../platform/paths.ts";
import { parseYaml } from "../platform/yaml.ts";
import { updateYaml } from "../platform/yaml_edit.ts";
import { missingConfigError, parseConfig } from "./config.ts";
import { CONFIG_PATH } from "./layout.ts";

/** The config text after `change` has edited its raw data. Comments and unknown keys stay. */
export function editedConfigText(text: string, change: (draft: Data) => void): string {
  const { data } = parseYaml(text, CONFIG_PATH);
  // Through JSON, so that values which share an anchor become separate.
  const draft: Data = isRecord(data) ? JSON.parse(JSON.stringify(data)) : {};
  change(draft);
  const edited = updateYaml(text, draft, CONFIG_PATH);
  parseConfig(edited);
  return edited;
}

/** Edits the config file. An edit that would make it invalid is refused. */
export function editConfig(root: string, change: (draft: Data) => void): void {
  withLock(root, () => {
    const path = resolveInside(root, CONFIG_PATH);
    const text = readText(path, CONFIG_PATH);
    if (text === undefined) throw missingConfigError();
    writeText(path, editedConfigText(text, change));
  });
}
