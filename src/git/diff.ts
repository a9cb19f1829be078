// What differs between two commits.
import { join } from "node:path";
import { childEnvironment } from "../platform/environment.ts";
import { gitFolder } from "./folders.ts";
import { AS_PUSHED, git, gitOutput, splitNul } from "./run.ts";

export interface LineCount {
  /** The new path; the old one for a deletion. */
  path: string;
  /** Added plus deleted; 0 for a binary file. */
  lines: number;
}

export interface ChangedFile extends LineCount {
  /** Differs from `path` for a rename. */
  oldPath: string;
  deleted: boolean;
  /** The ids of the two contents; undefined where that side is no regular file. */
  before?: string;
  after?: string;
}

const DIFF_PROCESSES = 2;

/**
 * What changes from one commit, or from nothing, to another. `attributes` is a folder that stands
 * in for the work tree. Git reads there which files are binary, and so cannot be told by a branch
 * to count none of its lines.
 */
export async function changedFiles(
  root: string,
  from: string | undefined,
  to: string,
  attributes: string,
): Promise<ChangedFile[]> {
  const start = from ?? emptyTree(root);
  const { env, settings } = withAttributes(root, attributes);
  const diff = "diff-tree -r -z --raw --numstat -M -l2000 --ignore-submodules=none".split(" ");
  const tokens = splitNul(await gitOutput(attributes, [...settings, ...diff, start, to], { env }));
  const changes: ChangedFile[] = [];
  let index = 0;
  while (tokens[index]?.startsWith(":")) {
    const [oldMode, newMode, oldId, newId, status] = tokens[index++].slice(1).split(" ");
    const oldPath = tokens[index++];
    changes.push({
      path: status.startsWith("R") ? tokens[index++] : oldPath,
      oldPath,
      deleted: status === "D",
      before: fileId(oldMode, oldId),
      after: fileId(newMode, newId),
      lines: 0,
    });
  }
  for (const change of changes) {
    change.lines = parseLineCount(tokens[index])!.lines;
    index += change.path === change.oldPath ? 1 : 3;
  }
  return changes;
}

/** The paths that differ between two commits. A rename gives both. With no `from`, all of `to`. */
export function differingPaths(root: string, from: string | undefined, to: string): string[] {
  const diff = "diff-tree -r -z --name-only --no-renames --ignore-submodules=none".split(" ");
  return splitNul(git(root, [AS_PUSHED, ...diff, from ?? emptyTree(root), to]));
}

/** Those of the paths for which the `.gitattributes` files in a folder switch an attribute on. */
export async function pathsMarked(
  root: string,
  attributes: string,
  name: string,
  paths: readonly string[],
): Promise<string[]> {
  const { env, settings } = withAttributes(root, attributes);
  const input = paths.map((path) => `${path}\0`).join("");
  const args = [...settings, "check-attr", "-z", "--stdin", name];
  const tokens = (await gitOutput(attributes, args, { env, input })).split("\0");
  return paths.filter((_, index) => ["set", "true"].includes(tokens[index * 3 + 2]));
}

/**
 * The files that change from `base` to `tip` for each pair of ids, by `tip`. With no base, the tip
 * is a first commit. The number of processes is fixed, however many pairs there are.
 */
export async function lineCounts(
  root: string,
  pairs: readonly { tip: string; base: string | undefined }[],
): Promise<Map<string, LineCount[]>> {
  const args = ["diff-tree", "--stdin", "--always", "--root", "-r", "-M", "-z", "--numstat"];
  const share = Math.ceil(pairs.length / DIFF_PROCESSES);
  const outputs = await Promise.all(Array.from({ length: DIFF_PROCESSES }, (_, part) => {
    const input = pairs.slice(part * share, (part + 1) * share)
      .map(({ tip, base }) => base ? `${tip} ${base}\n` : `${tip}\n`).join("");
    // Git would otherwise flush after each commit.
    return gitOutput(root, args, { input, env: { ...childEnvironment(), GIT_FLUSH: "0" } });
  }));
  const tokens = splitNul(outputs.join(""));
  const byTip = new Map<string, LineCount[]>();
  let files: LineCount[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const count = parseLineCount(tokens[index]);
    // A rename has its two paths in the next two tokens.
    if (count) files.push({ path: count.path || tokens[index += 2], lines: count.lines });
    else byTip.set(tokens[index], files = []);
  }
  return byTip;
}

/** Reads one row of `--numstat -z`; undefined for any other text. A rename's path is empty. */
export function parseLineCount(row: string): (LineCount & { binary: boolean }) | undefined {
  const [, added, deleted, path] = /^(\d+|-)\t(\d+|-)\t(.*)$/s.exec(row) ?? [];
  if (path === undefined) return undefined;
  const binary = added === "-";
  return { path, binary, lines: binary ? 0 : Number(added) + Number(deleted) };
}

function emptyTree(root: string): string {
  return git(root, ["hash-object", "-t", "tree", "--stdin"]);
}

/** Has git read attributes from `folder`, and from neither the work tree nor the user's own file. */
function withAttributes(
  root: string,
  folder: string,
): { env: Record<string, string>; settings: string[] } {
  return {
    env: {
      ...childEnvironment(),
      GIT_DIR: gitFolder(root),
      GIT_WORK_TREE: folder,
      GIT_INDEX_FILE: join(folder, "no-index"),
    },
    settings: [AS_PUSHED, "-c", `core.attributesFile=${join(folder, "none")}`],
  };
}

function fileId(mode: string, id: string): string | undefined {
  return mode.startsWith("100") ? id : undefined;
}
