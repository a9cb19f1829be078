import { join } from "node:path";
import { StoneError } from "../../platform/errors.ts";
import { listFolder } from "../../platform/files.ts";
import { findProgram, isExecutable } from "../../platform/programs.ts";
import { scriptCommand } from "../../platform/run_script.ts";

/** The grader among the files of an eval folder. */
export function graderName(folder: string): string | undefined {
  const names = listFolder(folder);
  return ["grade.ts", "grade.py", "grade.js"].find((name) => names.includes(name)) ??
    names.find((name) => /^grade(?:\.\w+)?$/.test(name) && isExecutable(join(folder, name)));
}

/** The command line that starts the folder's grader, which must exist. */
export function graderCommand(folder: string): string[] {
  const name = graderName(folder)!;
  const path = join(folder, name);
  if (/\.[jt]s$/.test(name)) return scriptCommand(path);
  if (name !== "grade.py") return [path];
  const python = findProgram("python3") ?? findProgram("python");
  if (python) return [python, path];
  throw new StoneError("Cannot run grade.py: there is no python3 or python on PATH", {
    code: "program-missing",
    hint: "Install Python, or write the grader as grade.ts, which needs no other program",
  });
}
