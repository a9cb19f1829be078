// Without a sandbox, `pip install -e .` may go into a Python outside the trial's folder. That Python
// then names this one folder, so the set-up holds for no other.
import { basename, join } from "node:path";
import { isFile, listFolder } from "../../platform/files.ts";
import { findProgram } from "../../platform/programs.ts";
import { splitLines } from "../../platform/text.ts";
import type { TrialFolder } from "./folder.ts";

const PROJECT_FILES = ["pyproject.toml", "setup.py"];
const POINTER = /\.(?:pth|egg-link)$|^_+editable.*\.py$/;
const PYTHON_SECONDS = 20;

/** A file of the Python on PATH that points into the trial's folder from outside it. */
export async function outsideInstall(trial: TrialFolder): Promise<string | undefined> {
  const { folder, workspace, sandboxed, run } = trial;
  const isProject = ["", ...listFolder(workspace)]
    .some((path) => PROJECT_FILES.some((name) => isFile(join(workspace, path, name))));
  const python = ["python", "python3"].find((name) => findProgram(name));
  if (sandboxed || !isProject || !python) return undefined;
  const { stdout } = await run([python, "-B", "-c", "import sys; print(*sys.path, sep='\\n')"], {
    timeoutSeconds: PYTHON_SECONDS,
  });
  const name = basename(folder);
  return splitLines(stdout).filter((path) => path !== "" && !path.includes(name))
    .flatMap((path) =>
      listFolder(path).filter((file) => POINTER.test(file)).map((file) => join(path, file))
    )
    .find((file) => isFile(file) && Deno.readTextFileSync(file).includes(name));
}
