// The variables of a trial: the user's, but none that leads back into the real repo.
import { delimiter, join } from "node:path";
import { hermeticEnvironment } from "../../git/scratch_repo.ts";
import { isSecretName } from "../../harness/launch/secrets.ts";
import { isFile } from "../../platform/files.ts";
import { foreignRoots, movePaths } from "../workspace/way_back.ts";

/** A shell or a package manager sets these to say where the command was typed. */
const DROPPED = /^(?:STONE_ROLE|PWD|OLDPWD|INIT_CWD|_)$/;

/** The folders of one trial that its variables name. */
export interface TrialPlaces {
  workspace: string;
  temporary: string;
  bin: string;
  gitConfig: string;
}

/** A path into one of `workTrees` becomes the same path in the workspace. */
export function trialEnvironment(
  { workspace, temporary, bin, gitConfig }: TrialPlaces,
  workTrees: readonly string[],
): Record<string, string> {
  const { Path, PATH = Path, ...inherited } = movedVariables(workTrees, workspace);
  return {
    // Their default is an environment outside the workspace, under a name made from its path.
    POETRY_VIRTUALENVS_IN_PROJECT: "true",
    PIPENV_VENV_IN_PROJECT: "1",
    ...inherited,
    PATH: [bin, PATH].filter(Boolean).join(delimiter),
    TMPDIR: temporary,
    TMP: temporary,
    TEMP: temporary,
    GIT_CONFIG_GLOBAL: gitConfig,
  };
}

/** The names of the variables that lead into one of `workTrees`, and so differ in a trial. */
export function variablesIntoRepo(workTrees: readonly string[]): string[] {
  const own = hermeticEnvironment();
  return Object.entries(movedVariables(workTrees, join("/", "workspace")))
    .filter(([name, value]) => value !== own[name]).map(([name]) => name).sort();
}

function movedVariables(workTrees: readonly string[], workspace: string): Record<string, string> {
  const variables = hermeticEnvironment();
  const roots = foreignRoots(workTrees);
  return Object.fromEntries(
    Object.entries(variables).filter(([name]) => !DROPPED.test(name)).map(([name, value]) => [
      name,
      namesCredential(name, value) ? value : movePaths(value, roots, () => workspace),
    ]),
  );
}

/** A key or a certificate may be kept in an ignored file of the repo, which no workspace has. */
function namesCredential(name: string, value: string): boolean {
  return (isSecretName(name) || /CERT|CA_?(?:BUNDLE|INFO|FILE)/i.test(name)) && isFile(value);
}
