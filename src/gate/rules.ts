// The rules come from the base, so that a branch cannot loosen what judges it.
import { loadProject, type Project } from "../config/project.ts";
import { CONFIG_PATH, RULES_PATHS } from "../core/layout.ts";
import { problemsOf, StoneError, unlessRefused } from "../platform/errors.ts";
import { pathMatcher } from "../platform/glob.ts";
import { type CommitFiles, commitFiles } from "./commit_files.ts";
import type { Candidate } from "./range.ts";

export interface Rules {
  project: Project;
  /** The commit that they are read from. */
  files: CommitFiles;
  /** `head` only where the base has no rules that can be read. */
  from: "base" | "head";
  notices: string[];
}

/** Matches the files that the rules are made of. */
export const isRulesFile = pathMatcher(RULES_PATHS, true);

/** Undefined if neither the base nor the commit has a config. */
export function loadRules(root: string, { head, base }: Candidate): Rules | undefined {
  const projectAt = (commit: string): Project | undefined => {
    const files = commitFiles(root, commit);
    return files.locate(CONFIG_PATH).entry && loadProject(root, files);
  };
  const ownRules = (why: string): Rules | undefined => {
    const project = projectAt(head);
    const notice = `${why}, so the change is judged by its own config`;
    return project && { project, files: commitFiles(root, head), from: "head", notices: [notice] };
  };
  if (!base) return ownRules("This is the first push");
  try {
    const project = projectAt(base.commit);
    if (project) {
      return { project, files: commitFiles(root, base.commit), from: "base", notices: [] };
    }
  } catch (error) {
    const problems = problemsOf(error, CONFIG_PATH);
    // Otherwise no change could ever mend the base.
    const mended = unlessRefused(() => ownRules(`The rules of ${base.name} cannot be read`));
    if (mended) return mended;
    throw new StoneError(`Cannot read the rules of ${base.name}`, { problems });
  }
  return ownRules(`${base.name} has no config yet`);
}
