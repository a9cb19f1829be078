// Which git hooks stone went into in this clone. Another tool may later replace one without a word.
import { join } from "node:path";
import type { FileChange } from "../core/file_change.ts";
import { commonGitFolder } from "../git/folders.ts";
import { listFolder } from "../platform/files.ts";

/** It has an empty file for each hook. */
function recordFolder(root: string): string {
  return join(commonGitFolder(root), "stone", "installed-hooks");
}

/** The names of the hooks that were installed, and not removed by stone since. */
export function recordedHooks(root: string): string[] {
  return listFolder(recordFolder(root));
}

/** The changes, with absolute paths, that record `hooks` as installed or as not installed. */
export function recordChanges(
  root: string,
  hooks: readonly string[],
  installed: boolean,
): FileChange[] {
  const known = recordedHooks(root);
  return hooks.filter((hook) => known.includes(hook) !== installed).map((hook) => {
    const path = join(recordFolder(root), hook);
    return installed
      ? { path, action: "create", after: "" }
      : { path, action: "remove", before: "" };
  });
}
