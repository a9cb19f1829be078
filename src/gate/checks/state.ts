// The rules that other commands also check, here on the files of a commit.
import { CONFIG_PATH, MANIFEST_PATH } from "../../core/layout.ts";
import { checkManifest } from "../../manifest/rules.ts";
import { loadManifest } from "../../manifest/manifest.ts";
import { type Problem, problemsOf, unlessRefused } from "../../platform/errors.ts";
import { driftProblems } from "../../render/drift.ts";
import { forcedAdd, ignoredFiles } from "../../render/ignored.ts";
import type { Outcome, Subject } from "../check.ts";

/** The commit's own config can be read, and its manifest keeps the rules. */
export function manifestRules(subject: Subject): Outcome {
  const { files, own } = subject;
  const attempt = (path: string, work: () => Problem[]): Problem[] => {
    try {
      return work();
    } catch (error) {
      return problemsOf(error, path);
    }
  };
  const ofConfig = attempt(CONFIG_PATH, () => own().project.warnings);
  const ofManifest = attempt(MANIFEST_PATH, () => checkManifest(files));
  return { findings: [...ofConfig, ...namingIgnored(subject, ofManifest)] };
}

/** The commit's generated files are what its own config renders. */
export function drift(subject: Subject): Outcome {
  return { findings: namingIgnored(subject, driftProblems(subject.own().project)) };
}

/** No render mends a file that is missing from the commit because git ignores it. */
function namingIgnored({ root, files }: Subject, problems: Problem[]): Problem[] {
  if (problems.length === 0) return problems;
  const entries = unlessRefused(() => loadManifest(files).manifest.components) ?? [];
  const missing = [MANIFEST_PATH, ...entries.flatMap((entry) => entry.files)]
    .filter((path) => !files.locate(path).entry);
  const ignored = ignoredFiles(root, missing);
  return problems.map((problem) => {
    const path = ignored.find((one) => one === (problem.missing ?? problem.path));
    if (!path) return problem;
    return {
      ...problem,
      message: problem.check === "drift" ? "The file is not in the commit" : problem.message,
      hint: `Git ignores it: narrow the pattern, or run \`${forcedAdd([path])}\`, and commit`,
    };
  });
}
