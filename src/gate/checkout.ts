// Where the repo's commands run: always on the commit that is judged, and on nothing else.
import { basename, join } from "node:path";
import { commitOf } from "../git/refs.ts";
import { isClean } from "../git/status.ts";
import { addWorkTree, removeWorkTree } from "../git/work_trees.ts";
import type { Scratch } from "./scratch.ts";

/** `same` if the work tree holds the commit and nothing else but ignored files. */
export async function workTreeState(
  root: string,
  head: string,
): Promise<"same" | "changed" | "elsewhere"> {
  if (commitOf(root, "HEAD") !== head) return "elsewhere";
  return await isClean(root) ? "same" : "changed";
}

/** A linked work tree, so that the commands see the repo's branches and history. */
export async function temporaryCheckout(
  root: string,
  head: string,
  scratch: Scratch,
): Promise<{ folder: string; remove(): void }> {
  const folder = join(scratch.folder(), basename(root));
  await addWorkTree(root, folder, head);
  return { folder, remove: () => removeWorkTree(root, folder) };
}
