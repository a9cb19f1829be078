import type { RepoFiles } from "../core/layout.ts";
import { unlessRefused } from "../platform/errors.ts";
import { shellQuote, sortedUnique } from "../platform/text.ts";
import { COMMAND_KEYS, type Commands } from "./answers.ts";
import { type Folder, taskRunnerCommands, TOOLCHAINS } from "./toolchains.ts";

/** Projects below the root are looked for this deep, and only so many are joined in one command. */
const MAX_DEPTH = 2;
const MAX_PROJECTS = 6;
const NOT_A_PROJECT = /^(?:docs?|examples?|samples?|templates?|tests?|tools|scripts|website)\//;

/** The commands that install and check a repo. Those of several projects are joined with `&&`. */
export function detectCommands(files: readonly string[], read: (path: string) => string): Commands {
  const folderAt = (prefix: string): Folder => {
    const below = files.filter((path) => path.startsWith(prefix))
      .map((path) => path.slice(prefix.length));
    return {
      find: (pattern) => below.filter((path) => pattern.test(path)),
      read: (path) => read(prefix + path),
    };
  };
  const projects = TOOLCHAINS.flatMap(({ marker, commands }) =>
    projectFolders(files, marker).map((prefix) => {
      const folder = folderAt(prefix);
      return { prefix, commands: commands(folder, (pattern) => folder.find(pattern).length > 0) };
    })
  );
  const own = taskRunnerCommands(folderAt(""));
  return Object.fromEntries(COMMAND_KEYS.flatMap((key) => {
    const parts = projects.flatMap(({ prefix, commands: { [key]: command } }) => {
      if (!command) return [];
      return prefix ? `(cd ${shellQuote(`./${prefix.slice(0, -1)}`)} && ${command})` : command;
    });
    const command = own[key] ?? parts.join(" && ");
    return command ? [[key, command]] : [];
  }));
}

/** The root if it has the marker, since its tool then covers the rest; else the outermost below. */
function projectFolders(files: readonly string[], marker: RegExp): string[] {
  const found = sortedUnique(files.flatMap((path) => {
    const prefix = path.slice(0, path.lastIndexOf("/") + 1);
    const isNear = prefix.split("/").length <= MAX_DEPTH + 1 && !NOT_A_PROJECT.test(prefix);
    return isNear && marker.test(path.slice(prefix.length)) ? [prefix] : [];
  }));
  const outermost = found.filter((prefix) =>
    !found.some((other) => other !== prefix && prefix.startsWith(other))
  );
  return outermost.length > MAX_PROJECTS ? [] : outermost;
}

/** Looks at the top folder alone, for where no git says which folders to stay out of. */
export function detectTopCommands(files: RepoFiles): ReturnType<typeof detectCommands> {
  return detectCommands(files.list("."), (path) => unlessRefused(() => files.read(path)) ?? "");
}
