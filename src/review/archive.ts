// `.cornerstone/retired/<id>.json`: all that it takes to bring a removed component back.
// Large files are copied into the folder `<id>.json.files` beside it.
import { definitionSchema } from "../config/catalogue.ts";
import { applyChanges, type FileChange } from "../core/file_change.ts";
import { HOME } from "../core/layout.ts";
import { undoableMove } from "../core/undo.ts";
import type { Entry } from "../manifest/manifest.ts";
import { firstLoss, type Removal } from "../manifest/removal.ts";
import { planCopies } from "../manifest/removed_files.ts";
import type { ReviewRecord } from "../manifest/reviews.ts";
import { tryJson } from "../platform/data.ts";
import { decodeText } from "../platform/encoding.ts";
import { StoneError } from "../platform/errors.ts";
import { relativePath } from "../platform/fields.ts";
import { exists, listFolder } from "../platform/files.ts";
import { parseJson } from "../platform/json_edit.ts";
import { resolveInside } from "../platform/paths.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";
import { attempt } from "../platform/staged_file.ts";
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
  /** The text of its file in `.cornerstone/enforced/`, where the hook took its place. */
  enforced?: string;
  /** Set until the removal is complete, so that a run after a kill can finish it. */
  pending?: boolean;
}

const located = v.array(v.looseObject({
  path: relativePath,
  sha256: v.optional(v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/, "must be a SHA-256 hash"))),
}));
const archiveSchema = v.looseObject({
  entry: v.looseObject({ id: v.string(), kind: v.string() }),
  record: v.looseObject({ date: v.string(), decision: v.string() }),
  removal: v.optional(v.looseObject({ files: located, pieces: located })),
  replacement: v.optional(v.looseObject({ id: definitionSchema.entries.id, text: v.string() })),
  enforced: v.optional(v.string()),
});

export function archivePath(id: string): string {
  return `${HOME}/retired/${fileStem(id)}.json`;
}

/** The folder that holds the copies of an archive's large files. */
export function storePath(id: string): string {
  return `${archivePath(id)}.files`;
}

/** An id as a file name. Two ids never share one. */
export function fileStem(id: string): string {
  return encodeURIComponent(id).replaceAll("*", "%2A");
}

/** No size limit applies: release 2.0.0 put files of any size into the archive itself. */
export function readArchive(root: string, id: string): Archive | undefined {
  const path = archivePath(id);
  const real = resolveInside(root, path);
  if (!exists(real)) return undefined;
  const { text } = decodeText(attempt("read", path, () => Deno.readFileSync(real)), path);
  const data = tryJson(text) ?? parseJson(text, path).data;
  parseWith(archiveSchema, plainSource(data, path));
  return data as Archive;
}

/** Writes the archive, and with it the copies that `planCopies` gave. */
export function writeArchive(root: string, archive: Archive, copies: FileChange[] = []): void {
  const after = `${JSON.stringify(archive, null, 2)}\n`;
  applyChanges(root, [...copies, { path: archivePath(archive.entry.id), action: "create", after }]);
}

/**
 * Writes the archive of a removal whose `changes` are still to be made, reads it back, and compares
 * it with all that they would take. If anything would be lost, the archive goes and this throws.
 */
export function writeProvenArchive(
  root: string,
  archive: Archive & { removal: Removal },
  changes: readonly FileChange[],
): void {
  const { id } = archive.entry;
  writeArchive(root, archive, planCopies(root, archive.removal.files, storePath(id)));
  let lost: string | undefined;
  let cause: unknown;
  try {
    lost = firstLoss(root, changes, readArchive(root, id)!.removal!, storePath(id));
    if (lost === undefined) return;
  } catch (error) {
    cause = error;
  }
  removeArchive(root, id);
  throw new StoneError(
    `Cannot remove "${id}": its archive does not give ${lost ? `"${lost}"` : "its files"} back`,
    {
      hint: "Nothing was removed. Check that no other program writes to them, then try again",
      cause,
    },
  );
}

/** Moves the archive of an earlier component with this id out of the way, so its text survives. */
export function setArchiveAside(root: string, id: string): void {
  const path = resolveInside(root, archivePath(id));
  if (!exists(path)) return;
  let copy = 1;
  while (exists(`${path}.${copy}`)) copy++;
  if (exists(`${path}.files`)) undoableMove(`${path}.files`, `${path}.${copy}.files`);
  undoableMove(path, `${path}.${copy}`);
}

export function removeArchive(root: string, id: string): void {
  const copies = listFolder(resolveInside(root, storePath(id))).map((name) =>
    `${storePath(id)}/${name}`
  );
  applyChanges(root, [archivePath(id), ...copies].map((path) => ({ path, action: "remove" })));
}
