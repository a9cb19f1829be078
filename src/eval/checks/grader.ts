import { join } from "node:path";
import { isRecord, tryJson } from "../../platform/data.ts";
import { StoneError } from "../../platform/errors.ts";
import { lastLine } from "../../platform/excerpts.ts";
import { listFolder, writeAtomic } from "../../platform/files.ts";
import { findProgram, isExecutable } from "../../platform/programs.ts";
import { scriptCommand } from "../../platform/run_script.ts";
import type { Expectation } from "../scenarios/schema.ts";
import type { CheckContext, Judgement } from "./context.ts";

const GRADER_SECONDS = 600;
/** Below every system's limit for one variable, at up to 3 bytes a character. */
const REPORT_VARIABLE_LENGTH = 30_000;

/** The grader among the files of an eval folder. */
export function graderName(folder: string): string | undefined {
  const names = listFolder(folder);
  return ["grade.ts", "grade.py", "grade.js"].find((name) => names.includes(name)) ??
    names.find((name) => /^grade(?:\.\w+)?$/.test(name) && isExecutable(join(folder, name)));
}

export function graderCommand(folder: string): string[] {
  const name = graderName(folder)!;
  const path = join(folder, name);
  if (/\.[jt]s$/.test(name)) return scriptCommand(path);
  if (name !== "grade.py") return [path];
  const python = findProgram("python3") ?? findProgram("python");
  if (python) return [python, path];
  throw new StoneError("Cannot run grade.py: there is no python3 or python on PATH", {
    hint: "Install Python, or write the grader as grade.ts, which needs no other program",
  });
}

export async function runGrader(
  item: Extract<Expectation, { check: "grader" }>,
  context: CheckContext,
): Promise<Judgement> {
  const { check: _check, kind: _kind, name, ...args } = item;
  const { evalFolder, workspace, report } = context;
  const timeoutSeconds = item.timeout ?? GRADER_SECONDS;
  const reportFile = join(context.folder, "report.txt");
  writeAtomic(reportFile, report);
  const { code, stdout, stderr, timedOut } = await context.run(
    [...graderCommand(evalFolder), name, "--workspace", workspace, "--args", JSON.stringify(args)],
    {
      cwd: evalFolder,
      env: {
        PYTHONDONTWRITEBYTECODE: "1",
        STONE_EVAL_REPORT: report.replaceAll("\0", "").slice(0, REPORT_VARIABLE_LENGTH),
        STONE_EVAL_REPORT_FILE: reportFile,
        STONE_EVAL_BASE: context.base,
      },
      timeoutSeconds,
      reads: [evalFolder],
    },
  );
  if (timedOut) throw new StoneError(`The grader did not finish in ${timeoutSeconds} s`);
  const answer = tryJson(lastLine(stdout));
  if (isRecord(answer)) {
    const { pass, detail = "" } = answer;
    return {
      pass: pass === true,
      detail: typeof detail === "string" ? detail : JSON.stringify(detail),
    };
  }
  const said = (stderr.trim() || stdout.trim()).slice(-400);
  throw new StoneError(`The grader's last line is not a JSON object (exit code ${code}): ${said}`);
}
