// What a render is about to write. If it is killed, the next one knows that work as its own.
import { HOME, type RepoFiles } from "../core/layout.ts";
import type { Manifest } from "../manifest/manifest.ts";
import { parseJson } from "../platform/json_edit.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";

export const JOURNAL_PATH = `${HOME}/render.pending`;

const journalSchema = v.looseObject({
  parts: v.record(v.string(), v.array(v.string())),
  shared_files: v.record(v.string(), v.looseObject({})),
});

export interface Journal {
  parts: Record<string, string[]>;
  shared_files: NonNullable<Manifest["shared_files"]>;
}

export function readJournal(files: RepoFiles): Journal {
  const text = files.read(JOURNAL_PATH);
  return text === undefined
    ? { parts: {}, shared_files: {} }
    : parseWith(journalSchema, parseJson(text, JOURNAL_PATH));
}

/** An earlier journal's entries stay, since this render may be cut off too. */
export function journalText(earlier: Journal, manifest: Manifest): string {
  const parts = { ...earlier.parts };
  for (const { id, parts: lines = [] } of manifest.components) {
    parts[id] = [...new Set([...parts[id] ?? [], ...lines])];
  }
  return `${
    JSON.stringify({ parts, shared_files: { ...earlier.shared_files, ...manifest.shared_files } })
  }\n`;
}
