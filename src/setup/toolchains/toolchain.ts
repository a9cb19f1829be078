import type { Tool } from "../../config/schema_ci.ts";
import type { CommandKey, Commands } from "../answers.ts";
import type { Folder } from "../folder.ts";
import type { Tasks } from "../tasks.ts";
import type { Version } from "../versions.ts";

/** One kind of project. */
export interface Toolchain {
  /** The name of a file that shows such a project. */
  marker: RegExp;
  /** What it is usually checked with, given its tools' settings. */
  usual(folder: Folder): Commands;
  /** The commands that its own scripts give, and those scripts. */
  scripts?(folder: Folder): { commands: Commands; tasks: Tasks };
  /** How each kind of command begins in a CI file. */
  inCi: Partial<Record<CommandKey, RegExp>>;
  /** What a job needs, with a version where the project's manifest gives one. */
  tools(folder: Folder): Partial<Record<Tool, Version | true>>;
}

/** The command, if the condition holds. */
export function when(condition: unknown, command: string): string | undefined {
  return condition ? command : undefined;
}
