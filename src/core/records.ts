import { HOME } from "./layout.ts";

/** Holds what `stone metrics record` writes: a folder an item, a file a record. */
export const RECORDS_FOLDER = `${HOME}/metrics`;

/** Any role may add such a file, though none may change or delete one. It adds to no change's size. */
export function isRecordPath(path: string): boolean {
  return path.startsWith(`${RECORDS_FOLDER}/`) && path.endsWith(".json");
}
