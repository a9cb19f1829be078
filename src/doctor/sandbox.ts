import type { Project } from "../config/project.ts";
import { findSandbox, shortfallText } from "../eval/sandbox/choose.ts";
import type { DoctorFinding } from "./finding.ts";

/** Where this machine would run trials. Lacking a sandbox is never an error: not everyone runs evals. */
export async function sandboxFinding(project: Project): Promise<DoctorFinding> {
  const check = "sandbox";
  const choice = await findSandbox(project);
  const { mode, executor, obstacle } = choice;
  if (mode === "off") {
    return { check, level: "note", message: "Trials run with no sandbox: eval.sandbox is off" };
  }
  if (!obstacle) {
    const name = executor.name === "command" ? "eval.sandbox_command" : executor.name;
    return { check, level: "ok", message: `Trials run in a sandbox, through ${name}` };
  }
  const { reason, hint } = obstacle;
  return mode === "require"
    ? { check, level: "warning", message: `Trials need a sandbox, but ${reason}`, hint }
    : { check, level: "note", message: shortfallText(choice), hint };
}
