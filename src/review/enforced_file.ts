// What a review does to `.cornerstone/enforced/`, where the hook finds a rule and its checks.
import { basename } from "node:path";
import { applyChanges, type FileChange } from "../core/file_change.ts";
import { ENFORCED_FOLDER, HOME, workTreeFiles } from "../core/layout.ts";
import { isEnforcedFile } from "../hook/enforced.ts";
import { fileStem } from "./archive.ts";

/** The shipped component that installs the hook. */
export const BEHAVIOUR_HOOK = "hook.behaviour";

export function enforcedPath(id: string): string {
  return `${ENFORCED_FOLDER}/${fileStem(id)}.yaml`;
}

/** Writes the file for a component. An earlier one with other text is set aside first. */
export function planEnforced(root: string, id: string, text: string): FileChange[] {
  const path = enforcedPath(id);
  if (workTreeFiles(root).read(path) === text) return [];
  return [...planWithdrawal(root, id, text), { path, action: "create", after: text }];
}

/** Takes the file away. One that differs from `written` holds someone's edit, so it only moves. */
export function planWithdrawal(root: string, id: string, written: string): FileChange[] {
  const files = workTreeFiles(root);
  const path = enforcedPath(id);
  const text = files.read(path);
  if (text === undefined) return [];
  if (text === written) return [{ path, action: "remove" }];
  const aside = (copy: number): string => `${HOME}/retired/${fileStem(id)}.edited-${copy}.yaml`;
  let copy = 1;
  while (files.read(aside(copy)) !== undefined) copy++;
  return [{ path: aside(copy), action: "create", after: text }, { path, action: "remove" }];
}

/** Makes the changes, and returns their paths. */
export function changeEnforced(root: string, changes: FileChange[]): string[] {
  applyChanges(root, changes);
  return changes.map(({ path }) => path);
}

/** True if the hook has no other component to enforce. */
export function isLastEnforced(root: string, id: string): boolean {
  return workTreeFiles(root).list(ENFORCED_FOLDER).filter(isEnforcedFile)
    .every((name) => name === basename(enforcedPath(id)));
}
