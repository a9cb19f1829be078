// A named entry of a map in a JSON or TOML settings file, such as an MCP server.
import { isRecord, valueAt } from "../platform/data.ts";
import { fromPointer, toPointer } from "../platform/json_edit.ts";
import { parseSettings } from "../platform/settings_text.ts";
import type { Locator } from "./manifest.ts";

export interface LocatedEntry {
  type: "entry";
  /** The keys that lead to it, with its own name last. */
  keys: string[];
  value: unknown;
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
): LocatedEntry | undefined {
  const { data } = parseSettings(text, path);
  for (const map of maps.map(fromPointer)) {
    const value = isRecord(valueAt(data, map)) ? valueAt(data, [...map, key]) : undefined;
    if (value === undefined) continue;
    const content = `${JSON.stringify(value, null, 2)}\n`;
    return { type: "entry", keys: [...map, key], value, content };
  }
  return undefined;
}
