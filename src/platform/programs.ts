import { delimiter, join, resolve } from "node:path";
import { StoneError } from "./errors.ts";
import { statOf } from "./files.ts";

const WINDOWS = Deno.build.os === "windows";

/** Where a program is, as a shell would find it; undefined if it is not installed. */
export function findProgram(
  name: string,
  path: string = Deno.env.get("PATH") ?? "",
  cwd: string = ".",
): string | undefined {
  const places = /[\\/]/.test(name)
    ? [name]
    : path.split(delimiter).filter(Boolean).map((folder) => join(folder, name));
  const endings = WINDOWS ? [".exe", ".cmd", ".bat", ""] : [""];
  return places.flatMap((place) => endings.map((ending) => resolve(cwd, place + ending)))
    .find(isExecutable);
}

/** Like `findProgram`, but a program that is not installed is an error. */
export function requireProgram(name: string, path: string | undefined, cwd: string): string {
  const program = findProgram(name, path, cwd);
  if (program !== undefined) return program;
  throw new StoneError(`Cannot find the program "${name}"`, {
    hint: "Install it and put it on PATH",
  });
}

/** True for a file with an executable bit. On Windows, which has none, for any file. */
export function isExecutable(path: string): boolean {
  const info = statOf(path);
  return info?.isFile === true && (WINDOWS || ((info.mode ?? 0) & 0o111) !== 0);
}

/** The argv that runs a shell command line. */
export function shellCommand(line: string): string[] {
  return WINDOWS && !findProgram("sh") ? ["cmd", "/d", "/s", "/c", line] : ["sh", "-c", line];
}
