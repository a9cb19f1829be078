// Takes out all that stone put into a repo, and none of what people wrote.
import { join } from "node:path";
import { loadProject } from "../config/project.ts";
import { applyChanges, type FileChange } from "../core/file_change.ts";
import { CONFIG_PATH, HOME, MANIFEST_PATH, RESULTS_FOLDER } from "../core/layout.ts";
import { applyGitHooks, type GitHooksPlan, planGitHooks } from "../gate/git_hooks.ts";
import { filesContaining } from "../git/files.ts";
import { commonGitFolder } from "../git/folders.ts";
import { sameData } from "../platform/data.ts";
import { StoneError, unlessRefused } from "../platform/errors.ts";
import { exists, isFolder, listFolder, removeTree, walkFiles } from "../platform/files.ts";
import { withLock } from "../platform/lock.ts";
import { relativeInside } from "../platform/paths.ts";
import { ownStat } from "../platform/staged_file.ts";
import { Draft, type Kept } from "./draft.ts";
import { removeGenerated } from "./generated.ts";
import { keepRestOfHome, removeHome } from "./home.ts";
import { removeIncludes } from "./includes.ts";
import { removePointers } from "./pointers.ts";

export interface UninstallPlan {
  hooks: GitHooksPlan;
  /** Of the caches, and then of the work tree. */
  changes: FileChange[];
  /** Stone's folders in git's, as absolute paths. */
  caches: string[];
  kept: Kept[];
  notices: string[];
}

/** A call that fails or blocks once the config is gone. */
const CALL = /\bstone (?:gate|hook|check|render|task|spec|metrics)\b/;

/** Writes nothing. A repo with no config may still have git hooks, caches and pointers. */
export function planUninstall(root: string): UninstallPlan {
  const isSetUp = exists(join(root, CONFIG_PATH));
  if (!isSetUp && exists(join(root, MANIFEST_PATH))) {
    throw new StoneError(
      `Cannot tell your kept edits from generated text without "${CONFIG_PATH}"`,
      {
        hint: "Bring it back with `git restore`, or write one with `stone setup`",
      },
    );
  }
  const project = isSetUp ? loadProject(root) : undefined;
  const draft = new Draft(root);
  if (project) {
    removeGenerated(draft, project);
    removeIncludes(draft, project);
  }
  removePointers(draft, project?.config.commands ?? {});
  if (project) removeHome(draft, project);
  keepRestOfHome(draft);
  if (isFolder(join(root, RESULTS_FOLDER))) draft.keep(`${RESULTS_FOLDER}/`, "your results");

  const hooks = planGitHooks(root, "remove");
  const caches = cacheFolders(root);
  const cached = caches.flatMap((folder) => walkFiles(folder).map((name) => join(folder, name)))
    .map((path): FileChange => ({ path: relativeInside(root, path) ?? path, action: "remove" }));
  const notices = [...hooks.notices, ...remainingCalls(draft, hooks)];
  return { hooks, changes: [...cached, ...draft.changes], caches, kept: draft.kept, notices };
}

/** Carries out a plan, unless the repo has changed since it was made. */
export function applyUninstall(root: string, plan: UninstallPlan): void {
  withLock(root, () => {
    const current = planUninstall(root);
    // An open session may add to the caches at any time.
    const texts = ({ hooks, changes }: UninstallPlan): FileChange[] =>
      [...hooks.changes, ...changes].filter(({ before, after }) => (before ?? after) !== undefined);
    if (!sameData(texts(current), texts(plan))) {
      throw new StoneError("Cannot uninstall: the files have changed since they were shown", {
        hint: "Run `stone uninstall` again",
      });
    }
    // The record of the hooks goes with the caches.
    applyGitHooks(root, { ...current.hooks, record: [] });
    applyChanges(root, current.changes, { anywhere: true });
    current.caches.forEach(removeTree);
  });
}

/** That of the repo, and that of each linked work tree. A symlink there is not stone's. */
function cacheFolders(root: string): string[] {
  const common = commonGitFolder(root);
  const trees = listFolder(join(common, "worktrees")).map((name) =>
    join(common, "worktrees", name)
  );
  return [common, ...trees].map((folder) => join(folder, "stone"))
    .filter((folder) => ownStat(folder)?.isDirectory);
}

function remainingCalls(draft: Draft, hooks: GitHooksPlan): string[] {
  const paths = new Set([
    ...filesContaining(draft.root, "stone "),
    ...draft.kept.map(({ path }) => path),
  ]);
  const calling = [...paths].filter((path) =>
    !/^(?:stele|evals)\//.test(path) && !path.startsWith(`${HOME}/`) &&
    !hooks.changes.some((change) => change.path === path) &&
    CALL.test(unlessRefused(() => draft.read(path)) ?? "")
  );
  return calling.map((path) => `${path} is yours and still names a stone command`);
}
