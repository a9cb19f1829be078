// Hooks and MCP servers, which are entries of a settings file.
import { isRecord, valueAt } from "../../platform/data.ts";
import { readSettings } from "../settings.ts";
import type { LoadedItem } from "./item.ts";
import type { Sighting } from "./places.ts";
import type { Session } from "./session.ts";

/** One item for each server that the file names. */
export function servers({ tree, name }: Session, { place, item }: Sighting): LoadedItem[] {
  const map = valueAt(readSettings(tree.root, item.path)?.data, place.key);
  return Object.entries(isRecord(map) ? map : {}).flatMap(([server, entry]): LoadedItem[] => {
    if (!isRecord(entry)) return [];
    const named = { ...item, name: server, keys: [...place.key, server] };
    if (item.when === "never") return [named];
    return entry.enabled === false || entry.disabled === true
      ? [{ ...named, when: "never", why: `${name} does not start it, because it is switched off.` }]
      : [{ ...named, why: `${name} offers its tools, whose size only the server knows.` }];
  });
}

/** One item for a file of hooks. */
export function hooks({ name }: Session, { item }: Sighting): LoadedItem[] {
  return [item.when === "always" ? { ...item, why: `${name} runs it at its event.` } : item];
}
