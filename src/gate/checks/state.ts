// The rules that other commands also check, here on the files of a commit.
import { CONFIG_PATH, MANIFEST_PATH } from "../../core/layout.ts";
import { checkManifest } from "../../manifest/rules.ts";
import { type Problem, problemsOf } from "../../platform/errors.ts";
import { driftProblems } from "../../render/drift.ts";
import type { Outcome, Subject } from "../check.ts";

/** The commit's own config can be read, and its manifest keeps the rules. */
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

/** The commit's generated files are what its own config renders. */
export function drift({ own }: Subject): Outcome {
  return { findings: driftProblems(own().project) };
}
