import { childEnvironment } from "../platform/environment.ts";
import { removeFile } from "../platform/files.ts";
import { git } from "./run.ts";

/** Writes the files of a commit into `folder`, with no history. The repo's own index is not used. */
export function exportFiles(root: string, commit: string, folder: string): void {
  const index = `${folder}.index`;
  const options = { env: { ...childEnvironment(), GIT_INDEX_FILE: index } };
  git(root, ["-c", "core.splitIndex=false", "read-tree", commit], options);
  git(root, ["-c", "core.autocrlf=false", "checkout-index", "-a", `--prefix=${folder}/`], options);
  removeFile(index);
}
