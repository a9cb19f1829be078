// Where the repo's commands run: always on the commit that is judged, and on nothing else.
import { basename, join } from "node:path";
import { runGit, splitNul } from "../git/run.ts";
import { exists } from "../platform/files.ts";
import { askGit, commitOf } from "./git.ts";
import type { Scratch } from "./scratch.ts";

/** `same` if the work tree holds the commit and nothing else but ignored files. */
export async function workTreeState(
  root: string,
  head: string,
): Promise<"same" | "changed" | "elsewhere"> {
  if (commitOf(root, "HEAD") !== head) return "elsewhere";
  const status = await askGit(root, [
    "--no-optional-locks",
    "status",
    "--porcelain",
    "--untracked-files=normal",
    "--ignore-submodules=none",
  ]);
  return status === "" ? "same" : "changed";
}

/** True if git was told to overlook edits to a file, so that a clean status proves nothing. */
export async function overlooksFiles(root: string): Promise<boolean> {
  return splitNul(await askGit(root, ["ls-files", "-v", "-z"])).some((row) =>
    /^[a-z]/.test(row) || (row.startsWith("S") && exists(join(root, row.slice(2))))
  );
}

/** A linked work tree, so that the commands see the repo's branches and history. */
export async function temporaryCheckout(
  root: string,
  head: string,
  scratch: Scratch,
): Promise<{ folder: string; remove(): void }> {
  const parent = scratch.folder();
  const folder = join(parent, basename(root));
  const noHooks = ["-c", `core.hooksPath=${join(parent, ".no-hooks")}`];
  await askGit(root, [...noHooks, "worktree", "add", "--quiet", "--detach", folder, head]);
  return { folder, remove: () => void runGit(root, ["worktree", "remove", "--force", folder]) };
}
