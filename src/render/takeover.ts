// Entries with no `parts`, as the Python Cornerstone wrote them.
import type { Project } from "../config/project.ts";
import type { Entry } from "../manifest/manifest.ts";
import { assetData } from "../core/assets.ts";
import { isRecord } from "../platform/data.ts";
import { hashFiles } from "../platform/hash.ts";
import { parseJson, toPointer } from "../platform/json_edit.ts";
import { fingerprint } from "./fingerprint.ts";
import { jsonFingerprint, type Part } from "./pieces.ts";

export interface Takeover {
  /** The old files and settings entries that are stone's to replace. */
  parts: Part[];
  /** Entries with no counterpart. Their files stay, and they become the repo's own. */
  kept: Entry[];
  notices: string[];
}

export function planTakeover(
  { files, catalogue, config }: Project,
  entries: readonly Entry[],
): Takeover {
  if (entries.length === 0) return { parts: [], kept: [], notices: [] };
  const { absorbed } = assetData("framework/takeover.yaml") as { absorbed: string[] };
  const hasCounterpart = ({ id }: Entry): boolean =>
    absorbed.includes(id) || catalogue.some((item) => item.id === id);
  const replaced = entries.filter(hasCounterpart);
  const scripts = replaced.flatMap((entry) => entry.files).filter((path) => !isSettings(path));
  const parts: Part[] = [];
  const kept = entries.filter((entry) => !hasCounterpart(entry));
  const notices = kept.map(({ id, files: paths }) =>
    `${id} has no counterpart in this stone: ${
      paths.join(", ") || "it"
    } stays in place as the repo's own`
  );
  for (const { id } of config.specialists) {
    notices.push(
      `The specialist "${id}" stays in the config, but this stone neither runs nor checks it`,
    );
  }
  for (const { id, hash, files: paths, owned } of replaced) {
    const found = paths.flatMap((path) => {
      const content = files.read(path);
      return content === undefined ? [] : [{ path, content }];
    });
    const untouched = hashFiles(found) === hash;
    for (const { path, content } of found) {
      if (!isSettings(path)) {
        // The fingerprint of an edited file is unknown, and "0" matches nothing.
        parts.push({
          id,
          type: "file",
          place: "-",
          path,
          fingerprint: untouched ? fingerprint(path, content) : "0",
        });
        continue;
      }
      for (const { place, item } of listItems(parseJson(content, path).data, [])) {
        const mark = jsonFingerprint(item);
        if (scripts.some((script) => JSON.stringify(item).includes(script))) {
          parts.push({ id, type: "item", place, path, fingerprint: mark });
        } else if (Array.isArray(owned) && owned.includes(`${place}=${mark}`)) {
          notices.push(
            `${id}: its entry at ${place} in ${path} has no counterpart in this stone, and stays in place`,
          );
        }
      }
    }
  }
  return { parts, kept: kept.map((entry) => ({ ...entry, source: "repo" })), notices };
}

function isSettings(path: string): boolean {
  return path.endsWith(".json");
}

function listItems(data: unknown, path: string[]): { place: string; item: unknown }[] {
  if (Array.isArray(data)) return data.map((item) => ({ place: toPointer(path), item }));
  return isRecord(data)
    ? Object.entries(data).flatMap(([key, value]) => listItems(value, [...path, key]))
    : [];
}
