import type { RepoFiles } from "../core/layout.ts";
import { unlessRefused } from "../platform/errors.ts";
import { shellQuote } from "../platform/text.ts";
import { COMMAND_KEYS, type Commands } from "./answers.ts";
import { ciJobs } from "./ci_jobs.ts";
import { type Folder, folderOf } from "./folder.ts";
import { findProjects, type Found } from "./projects.ts";
import { recipesOf, taskCommands } from "./tasks.ts";

/**
 * The commands that install and check a repo. Those of several projects are joined with `&&`. A
 * target of the Makefile or justfile replaces them, unless the repo's CI runs them without it.
 */
export function detectCommands(
  root: Folder,
  projects: readonly Found[] = findProjects(root, ciJobs(root)),
): Commands {
  const targets: Commands = Object.assign(
    {},
    ...recipesOf(root).map(([runner, all]) => taskCommands(all, (name) => `${runner} ${name}`)),
  );
  return Object.fromEntries(COMMAND_KEYS.flatMap((key) => {
    const parts = projects.flatMap(({ folder: { prefix }, commands: { [key]: command } }) => {
      if (!command) return [];
      return prefix ? `(cd ${shellQuote(`./${prefix.slice(0, -1)}`)} && ${command})` : command;
    });
    const isInCi = projects.some(({ folder, fromCi }) => !folder.prefix && fromCi.includes(key));
    const command = (isInCi ? undefined : targets[key]) ?? parts.join(" && ");
    return command ? [[key, command]] : [];
  }));
}

/** Looks at the top folder alone, for where no git says which folders to stay out of. */
export function detectTopCommands(files: RepoFiles): Commands {
  const read = (path: string): string => unlessRefused(() => files.read(path)) ?? "";
  return detectCommands(folderOf(files.list("."), read));
}
