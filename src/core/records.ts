import { type Data, isRecord } from "../platform/data.ts";
import { HOME, type RepoFiles } from "./layout.ts";

/** Holds what `stone metrics record` writes: a folder an item, a file a record. */
export const RECORDS_FOLDER = `${HOME}/metrics`;

/** Any role may add such a file, though none may change or delete one. It adds to no change's size. */
export function isRecordPath(path: string): boolean {
  return path.startsWith(`${RECORDS_FOLDER}/`) && path.endsWith(".json");
}

/** A record's fields, unchecked. None if it cannot be read, which `stone metrics` reports. */
export function recordFields(files: RepoFiles, path: string): Data {
  try {
    const data: unknown = JSON.parse(files.read(path) ?? "");
    return isRecord(data) ? data : {};
  } catch {
    return {};
  }
}
