// `.cornerstone/retired/<id>.json`: all that it takes to bring a removed component back.
import { definitionSchema } from "../config/catalogue.ts";
import { HOME } from "../core/layout.ts";
import type { Entry } from "../manifest/manifest.ts";
import type { Removal } from "../manifest/removal.ts";
import type { ReviewRecord } from "../manifest/reviews.ts";
import { relativePath } from "../platform/fields.ts";
import { exists, readText, removeAndPrune, writeAtomic } from "../platform/files.ts";
import { parseJson } from "../platform/json_edit.ts";
import { resolveInside } from "../platform/paths.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";
import { plainSource } from "../platform/yaml.ts";
import type { Replacement } from "./replacement.ts";

export interface Archive {
  entry: Entry;
  record: ReviewRecord;
  /** The user's own text. A generated component is rendered again instead. */
  removal?: Removal;
  /** The component's switch in the config, where it had one. */
  switch?: string;
  /** The check that took its place. */
  replacement?: Replacement;
  /** Set until the removal is complete, so that a run after a kill can finish it. */
  pending?: boolean;
}

const located = v.array(v.looseObject({ path: relativePath }));
const archiveSchema = v.looseObject({
  entry: v.looseObject({ id: v.string(), kind: v.string() }),
  record: v.looseObject({ date: v.string(), decision: v.string() }),
  removal: v.optional(v.looseObject({ files: located, pieces: located })),
  replacement: v.optional(v.looseObject({ id: definitionSchema.entries.id, text: v.string() })),
});

export function archivePath(id: string): string {
  return `${HOME}/retired/${fileStem(id)}.json`;
}

/** An id as a file name. Two ids never share one. */
export function fileStem(id: string): string {
  return encodeURIComponent(id).replaceAll("*", "%2A");
}

export function readArchive(root: string, id: string): Archive | undefined {
  const path = archivePath(id);
  const text = readText(resolveInside(root, path), path);
  if (text === undefined) return undefined;
  const { data } = parseJson(text, path);
  parseWith(archiveSchema, plainSource(data, path));
  return data as Archive;
}

export function writeArchive(root: string, archive: Archive): void {
  const path = resolveInside(root, archivePath(archive.entry.id));
  writeAtomic(path, `${JSON.stringify(archive, null, 2)}\n`);
}

/** Moves the archive of an earlier component with this id out of the way, so its text survives. */
export function setArchiveAside(root: string, id: string): void {
  const path = resolveInside(root, archivePath(id));
  if (!exists(path)) return;
  let copy = 1;
  while (exists(`${path}.${copy}`)) copy++;
  Deno.renameSync(path, `${path}.${copy}`);
}

export function removeArchive(root: string, id: string): void {
  removeAndPrune(root, resolveInside(root, archivePath(id)));
}
