import { join } from "node:path";
import { isRecord, tryJson } from "../../platform/data.ts";
import { StoneError } from "../../platform/errors.ts";
import { lastLine } from "../../platform/excerpts.ts";
import { writeAtomic } from "../../platform/files.ts";
import { LIBRARY_FOLDER } from "../scenarios/folder.ts";
import { graderCommand } from "../scenarios/grader_file.ts";
import type { Expectation } from "../scenarios/schema.ts";
import type { CheckContext, Judgement } from "./context.ts";

const GRADER_SECONDS = 600;
/** Below every system's limit for one variable, at up to 3 bytes a character. */
const REPORT_VARIABLE_LENGTH = 30_000;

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
      reads: [evalFolder, join(evalFolder, "..", LIBRARY_FOLDER)],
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
