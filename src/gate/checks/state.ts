// Checks on the commit as a whole, whatever the branch changed.
import { CONFIG_PATH, MANIFEST_PATH } from "../../config/layout.ts";
import { checkManifest } from "../../manifest/rules.ts";
import { type Problem, problemsOf } from "../../platform/errors.ts";
import { driftProblems } from "../../render/drift.ts";
import type { Outcome, Subject } from "../check.ts";

export function manifestRules({ files, own }: Subject): Outcome {
  const attempt = (path: string, work: () => Problem[]): Problem[] => {
    try {
      return work();
    } catch (error) {
      return problemsOf(error, path);
    }
  };
  const ofConfig = attempt(CONFIG_PATH, () => own().project.warnings);
  return { findings: [...ofConfig, ...attempt(MANIFEST_PATH, () => checkManifest(files))] };
}

export function drift({ own }: Subject): Outcome {
  return { findings: driftProblems(own().project) };
}
