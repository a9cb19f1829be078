// A named entry of a map in a JSON or TOML settings file, such as an MCP server.
import { isRecord, valueAt } from "../platform/data.ts";
import { fromPointer, toPointer } from "../platform/json_edit.ts";
import { parseSettings } from "../platform/settings_text.ts";
import type { Locator } from "./manifest.ts";

/** A list's item or a map's entry in a settings file. */
export interface LocatedItem {
  type: "item";
  /** The JSON pointer of its list or map, and its place or name there. */
  pointer: string;
  index: number | string;
  item: unknown;
  /** Its value as JSON, so that comments and layout do not count as its content. */
  content: string;
}

/** The locator of the entry `key` in the map at `map`, such as `["mcpServers"]`. */
export function entryLocator(map: readonly string[], key: string): Locator {
  return { key, maps: [toPointer(map)] };
}

/** The entry in the first of the locator's maps that has it. Text that does not parse throws. */
export function locateEntry(
  text: string,
  path: string,
  { key = "", maps = [] }: Locator,
): LocatedItem | undefined {
  const { data } = parseSettings(text, path);
  for (const map of maps.map(fromPointer)) {
    const item = isRecord(valueAt(data, map)) ? valueAt(data, [...map, key]) : undefined;
    if (item === undefined) continue;
    const content = `${JSON.stringify(item, null, 2)}\n`;
    return { type: "item", pointer: toPointer(map), index: key, item, content };
  }
  return undefined;
}
