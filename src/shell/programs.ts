import { FILE_PROGRAMS } from "./file_programs.ts";
import { find } from "./find.ts";
import { git } from "./git.ts";
import { PRINTERS } from "./printers.ts";
import type { Program } from "./shell.ts";
import { stone } from "./stone.ts";
import { WRAPPERS } from "./wrappers.ts";

const PROGRAMS: Record<string, Program> = {
  ...FILE_PROGRAMS,
  ...WRAPPERS,
  ...PRINTERS,
  find,
  git,
  stone,
};

/** Undefined for a program whose writes cannot be told from its arguments. */
export function programNamed(path: string): Program | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1).replace(/\.exe$/, "");
  return Object.hasOwn(PROGRAMS, name) ? PROGRAMS[name] : undefined;
}
