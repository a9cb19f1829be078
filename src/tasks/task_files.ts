import { type RepoFiles, workTreeFiles } from "../core/layout.ts";
import type { TaskFolder } from "./folder.ts";

/** The files of the project that holds the task folder. */
export function diskFiles({ project }: TaskFolder): RepoFiles {
  return workTreeFiles(project);
}
