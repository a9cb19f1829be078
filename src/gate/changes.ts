// What a branch changes in all, from its merge base to its head.
import { join } from "node:path";
import { git, gitAsync, outputOf, splitNul } from "../git/run.ts";
import { detectEncoding } from "../platform/encoding.ts";
import { childEnvironment } from "../platform/environment.ts";
import { LIMITS } from "../platform/limits.ts";
import { toLf } from "../platform/text.ts";
import { AS_PUSHED, askGit } from "./git.ts";

export interface ChangedFile {
  /** The new path; the old one for a deletion. */
  path: string;
  /** Differs from `path` for a rename. */
  oldPath: string;
  deleted: boolean;
  /** The ids of the two contents; undefined where that side is no regular file. */
  before?: string;
  after?: string;
  /** Added plus deleted; 0 for a binary file. */
  lines: number;
}

/**
 * `attributes` is a folder that stands in for the work tree. Git reads there which files are
 * binary, and so cannot be told by the branch to count none of its lines.
 */
export async function readChanges(
  root: string,
  from: string | undefined,
  head: string,
  attributes: string,
): Promise<ChangedFile[]> {
  const start = from ?? git(root, ["hash-object", "-t", "tree", "--stdin"]);
  const env = {
    ...childEnvironment(),
    GIT_DIR: git(root, ["rev-parse", "--absolute-git-dir"]),
    GIT_WORK_TREE: attributes,
    GIT_INDEX_FILE: join(attributes, "no-index"),
  };
  const diff = "diff-tree -r -z --raw --numstat -M -l2000 --ignore-submodules=none".split(" ");
  const args = ["-c", `core.attributesFile=${join(attributes, "none")}`, ...diff, start, head];
  const tokens = splitNul(await askGit(attributes, args, { env }));
  const changes: ChangedFile[] = [];
  let index = 0;
  while (tokens[index]?.startsWith(":")) {
    const [oldMode, newMode, oldId, newId, status] = tokens[index++].slice(1).split(" ");
    const oldPath = tokens[index++];
    const path = status.startsWith("R") ? tokens[index++] : oldPath;
    const [before, after] = [fileId(oldMode, oldId), fileId(newMode, newId)];
    changes.push({ path, oldPath, deleted: status === "D", before, after, lines: 0 });
  }
  for (const change of changes) {
    const [added, removed] = tokens[index].split("\t");
    change.lines = (Number(added) || 0) + (Number(removed) || 0);
    index += change.path === change.oldPath ? 1 : 3;
  }
  return changes;
}

/** Each change with its two texts, a few at a time. An absent, binary or huge file is empty. */
export async function* changedTexts(
  root: string,
  changes: readonly ChangedFile[],
): AsyncGenerator<{ change: ChangedFile; before: string; after: string }> {
  const sizes = await sizesOf(root, changes.flatMap(idsOf));
  const waiting = changes.toReversed();
  while (waiting.length > 0) {
    const batch: ChangedFile[] = [];
    for (let bytes = 0; waiting.length > 0 && bytes < LIMITS.textFileBytes;) {
      batch.push(waiting.pop()!);
      for (const id of idsOf(batch.at(-1)!)) bytes += sizes.get(id) ?? 0;
    }
    const texts = await textsOf(root, batch.flatMap(idsOf).filter((id) => sizes.has(id)), sizes);
    for (const change of batch) {
      const [before, after] = [change.before, change.after].map((id) => texts.get(id ?? "") ?? "");
      yield { change, before, after };
    }
  }
}

function fileId(mode: string, id: string): string | undefined {
  return mode.startsWith("100") ? id : undefined;
}

function idsOf({ before, after }: ChangedFile): string[] {
  return [before, after].filter((id): id is string => id !== undefined);
}

/** Leaves out what is over the limit for a text file. */
async function sizesOf(root: string, ids: readonly string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const args = ["cat-file", "--batch-check=%(objectsize)"];
  const sizes = (await askGit(root, args, { input: `${ids.join("\n")}\n` })).split("\n");
  return new Map(
    ids.map((id, index): [string, number] => [id, Number(sizes[index])])
      .filter(([, size]) => size <= LIMITS.textFileBytes),
  );
}

async function textsOf(
  root: string,
  ids: readonly string[],
  sizes: Map<string, number>,
): Promise<Map<string, string>> {
  const args = [AS_PUSHED, "cat-file", "--batch=%(objectname)"];
  const result = await gitAsync(root, args, { input: ids.map((id) => `${id}\n`).join("") });
  outputOf(args, result);
  let next = 0;
  return new Map(ids.map((id) => {
    const start = next + id.length + 1;
    const bytes = result.bytes.subarray(start, start + sizes.get(id)!);
    next = start + bytes.length + 1;
    // Source in a legacy encoding is still worth reading, so a bad byte is no error here.
    const text = new TextDecoder(detectEncoding(bytes).charset).decode(bytes);
    return [id, text.includes("\0") ? "" : toLf(text)];
  }));
}
