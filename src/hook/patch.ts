import { type Change, pathFrom } from "./change.ts";

const FILE_LINE = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/gm;

/** The files of a patch in the `*** Begin Patch` format. */
export function patchChanges(patch: string, cwd: string): Change[] {
  return [...patch.matchAll(FILE_LINE)].map(([, action, path]) => ({
    path: pathFrom(cwd, path.trim()),
    entry: action === "Delete File",
  }));
}
