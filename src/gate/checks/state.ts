// The rules that other commands also check, here on the files of a commit.
import { CONFIG_PATH, MANIFEST_PATH } from "../../core/layout.ts";
import { checkManifest } from "../../manifest/rules.ts";
import { type Problem, problemsOf } from "../../platform/errors.ts";
import { driftProblems } from "../../render/drift.ts";
import { personaProblems, planProblems, specProblems } from "../../specs/checks.ts";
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

/** K18: the personas, by the base's config. */
export function personas({ files, rules }: Subject): Outcome {
  return { findings: personaProblems(files, rules.project.config) };
}

/** K19: the specs and their deltas, by the base's config. */
export function specs({ files, rules }: Subject): Outcome {
  return { findings: specProblems(files, rules.project.config) };
}

/** Judges only the plans that the branch adds or changes. */
export function plans({ files, rules, changes }: Subject): Outcome {
  const changed = changes.filter(({ deleted }) => !deleted).map(({ path }) => path);
  return { findings: planProblems(files, rules.project.config, changed) };
}
