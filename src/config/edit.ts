import { CONFIG_PATH } from "../core/layout.ts";
import { type Data, isRecord } from "../platform/data.ts";
import { parseYaml } from "../platform/yaml.ts";
import { updateYaml } from "../platform/yaml_edit.ts";
import { parseConfig } from "./config.ts";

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
