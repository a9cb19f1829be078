// Installs stone in git's hooks, beside whatever a repo already runs there.
import { basename, dirname, join, resolve } from "node:path";
import { readConfig } from "../config/config.ts";
import { applyChanges, type FileChange } from "../core/file_change.ts";
import { workTreeFiles } from "../core/layout.ts";
import { commonGitFolder, hooksFolder } from "../git/folders.ts";
import { hasLocalSetting } from "../git/settings.ts";
import { StoneError } from "../platform/errors.ts";
import { isFolder } from "../platform/files.ts";
import { realPath, relativeInside, resolveInside } from "../platform/paths.ts";
import { ownStat } from "../platform/staged_file.ts";
import { recordChanges, recordedHooks } from "./hook_record.ts";
import { installHook, removeHook } from "./hook_scripts.ts";
import { lefthookChanges, lefthookConfig } from "./lefthook.ts";

export type GitHook = "pre-push" | "prepare-commit-msg";

export interface GitHooksPlan {
  manager: "git" | "husky" | "lefthook";
  /** Paths are from the repo root where they lie inside it. */
  changes: FileChange[];
  notices: string[];
  /** The changes to the clone's record of its hooks, which are not shown. */
  record: FileChange[];
}

const USUAL_HOOKS: GitHook[] = ["pre-push", "prepare-commit-msg"];
const ALL_HOOKS = [...USUAL_HOOKS, "post-commit"];

/** Writes nothing. Removal takes stone out of every hook, wherever it was installed. */
export function planGitHooks(
  root: string,
  action: "install" | "remove",
  wanted: readonly GitHook[] = USUAL_HOOKS,
): GitHooksPlan {
  const folder = hooksFolder(root);
  const lefthook = lefthookConfig(root);
  const husky = huskyFolder(root, folder);
  const manager = husky && (!lefthook || folder.startsWith(husky))
    ? "husky"
    : lefthook
    ? "lefthook"
    : "git";
  const notices: string[] = [];
  let changes: FileChange[];
  if (action === "remove") {
    const folders = new Set(
      [folder, husky ?? folder, join(commonGitFolder(root), "hooks")].map((f) => realPath(f)),
    );
    changes = [
      ...[...folders].flatMap((place) =>
        ALL_HOOKS.flatMap((hook) => removeHook(join(place, hook), hook))
      ),
      ...lefthook ? lefthookChanges(root, lefthook, ALL_HOOKS, false) : [],
    ];
  } else if (manager === "lefthook") {
    changes = lefthookChanges(root, lefthook!, hooksFor(root, wanted), true);
    notices.push("Run `lefthook install`, so that git calls the new scripts");
  } else {
    if (!husky) refuseSharedFolder(root, folder);
    else if (!folder.startsWith(husky)) {
      notices.push("Run `npx husky`, so that git calls its hooks");
    }
    changes = hooksFor(root, wanted).flatMap((hook) =>
      installHook(root, join(husky ?? folder, hook), hook, husky !== undefined)
    );
  }
  const shown = (path: string): string => relativeInside(root, path) ?? path;
  // A manager's scripts are committed, so git shows their loss.
  const record = action === "remove"
    ? recordChanges(root, ALL_HOOKS, false)
    : recordChanges(root, hooksFor(root, wanted), manager === "git");
  return { manager, changes: changes.map((change) => checked(change, shown)), notices, record };
}

/** The hooks that stone was installed in here and that the config still uses, but that now lack it. */
export function lostHooks(root: string): string[] {
  const recorded = recordedHooks(root);
  if (recorded.length === 0) return [];
  const folder = hooksFolder(root);
  return hooksFor(root, USUAL_HOOKS).filter((hook) =>
    recorded.includes(hook) && removeHook(join(folder, hook), hook).length === 0
  );
}

/** Carries out the plan. A new script is executable, and the folder of the hooks always stays. */
export function applyGitHooks(root: string, { changes, record }: GitHooksPlan): void {
  const keepFolders = changes.filter(({ path }) => ALL_HOOKS.includes(basename(path, ".legacy")))
    .map(({ path }) => realPath(dirname(resolve(root, path))));
  const scripts = changes.map((change) =>
    change.action === "create" ? { ...change, mode: 0o755 } : change
  );
  applyChanges(root, [...scripts, ...record], { anywhere: true, keepFolders });
}

/** A note can be added only once its commit exists. */
function hooksFor(root: string, wanted: readonly GitHook[]): string[] {
  const trailers = readConfig(workTreeFiles(root))?.config.commits.trailers;
  return wanted.flatMap((hook) => {
    if (hook === "pre-push") return [hook];
    return trailers === "none" ? [] : [trailers === "notes" ? "post-commit" : hook];
  });
}

/** Where the repo's own husky scripts are. Husky rewrites the folder `_` below it. */
function huskyFolder(root: string, hooks: string): string | undefined {
  if (basename(hooks) === "_" && ownStat(join(hooks, "husky.sh"))) return dirname(hooks);
  const usual = isFolder(join(root, ".husky")) ? resolveInside(root, ".husky") : undefined;
  const elsewhere = hasLocalSetting(root, "core.hooksPath");
  return usual && (!elsewhere || hooks.startsWith(usual)) ? usual : undefined;
}

function refuseSharedFolder(root: string, folder: string): void {
  const isOurs = [root, commonGitFolder(root)]
    .some((top) => relativeInside(top, folder) !== undefined);
  const chosenHere = hasLocalSetting(root, "core.hooksPath");
  if (isOurs || (chosenHere && isFolder(folder))) return;
  throw new StoneError(`Cannot install hooks in "${folder}": it is not a folder of this repo's`, {
    hint: "Give this repo its own with `git config core.hooksPath .githooks`, or add " +
      '`stone gate --pre-push "$@"` to the pre-push hook there yourself',
  });
}

function checked(change: FileChange, shown: (path: string) => string): FileChange {
  const { path, to } = change;
  if (to?.endsWith(".before-stone") && ownStat(to)) {
    throw new StoneError(`Cannot move "${shown(path)}" aside: "${shown(to)}" is in the way`, {
      hint: "Delete the one that you no longer use",
    });
  }
  return { ...change, path: shown(path), to: to && shown(to) };
}
