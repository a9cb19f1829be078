// What a model is told of the repo, since it cannot look.
import { posix } from "node:path";
import { PathIndex } from "../../adopt/references/path_index.ts";
import type { Project } from "../../config/project.ts";
import { mergeBaseOf } from "../../git/ancestry.ts";
import { textAt, treePaths } from "../../git/objects.ts";
import { commitOf } from "../../git/refs.ts";
import { redactor, secretsIn } from "../../harness/launch/secrets.ts";
import { groupBy } from "../../platform/data.ts";
import { StoneError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/hash.ts";
import { seededRandom, shuffled } from "../../platform/random.ts";
import { compareText, plural } from "../../platform/text.ts";
import { hasHiddenText } from "./reply.ts";

const FOLDERS = 40;
const EXCERPT_CHARACTERS = 1200;
/** No task is about these. A Markdown file that is named in capitals mostly holds instructions. */
const NOT_WORK =
  /(?:^|\/)(?:\.|node_modules\/|vendor\/|(?!README|CHANGELOG)[A-Z]+\.md$)|^evals\/|[.-]lock(?:\.\w+)?$/;
const SOURCE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|c|cc|cpp|h|cs|php|exs?|scala|dart|lua|zig|sh|vue|svelte)$/;
const NOT_SOURCE =
  /(?:^|\/)(?:tests?|__\w+__|fixtures?|examples?|dist)\/|[._](?:test|spec|min|d)\./;

/** The files of one commit. */
export interface Tree {
  commit: string;
  paths: string[];
  index: PathIndex;
}

export function treeAt(root: string, commit: string): Tree {
  const paths = treePaths(root, commit);
  return { commit, paths, index: new PathIndex(paths) };
}

/** Where probes start: the newest commit that the remote's main branch has too, or else HEAD. */
export function startingTree(root: string): Tree {
  const head = commitOf(root, "HEAD");
  if (!head) {
    throw new StoneError("Cannot draft: the repo has no commit for a scenario to start from", {
      hint: "Commit its files, then run the command again",
    });
  }
  // A commit of a branch may be gone after the merge, and a scenario would then not start.
  const main = commitOf(root, "origin/HEAD");
  return treeAt(root, (main && mergeBaseOf(root, head, main)) || head);
}

/** The fullest folders, and the commands that the config names. */
export function outlineOf({ config }: Project, { paths }: Tree): string {
  const work = paths.filter(isWork);
  const folders = groupBy(work, (path) => posix.dirname(path).split("/").slice(0, 2).join("/"));
  const lines = [...folders].sort(([, a], [, b]) => b.length - a.length).slice(0, FOLDERS)
    .sort(([a], [b]) => compareText(a, b))
    .map(([folder, own]) =>
      folder === "."
        ? `top folder: ${own.slice(0, 30).join(", ")}`
        : `${folder}/: ${plural(own.length, "file")}, such as ${own[own.length >> 1]}`
    );
  const commands = Object.entries(config.commands).filter(([, run]) => typeof run === "string")
    .map(([name, run]) => `command for ${name}: ${run}`);
  return [...lines, ...commands].join("\n");
}

/**
 * Up to `count` of the paths that a task could be about, spread over their folders so that a large
 * one does not crowd out the rest. Another `seed` gives other ones.
 */
export function sampleOf(paths: readonly string[], count: number, seed: string): string[] {
  const random = seededRandom(parseInt(sha256(seed).slice(0, 8), 16));
  return [...groupBy(shuffled(paths.filter(isWork), random), posix.dirname).values()]
    .flatMap((own) => own.slice(0, count).map((path, rank) => ({ path, rank })))
    .sort((a, b) => a.rank - b.rank).slice(0, count).map(({ path }) => path);
}

/** A part of each of a few source files. */
export function excerptsOf(
  root: string,
  { commit, paths }: Tree,
  count: number,
  seed: string,
): { path: string; text: string }[] {
  const clean = redactor(secretsIn(Deno.env.toObject()));
  const sources = paths.filter((path) => SOURCE.test(path) && !NOT_SOURCE.test(path));
  return sampleOf(sources, count, seed).flatMap((path) => {
    const text = textAt(root, commit, path) ?? "";
    // Its imports say little about what a task could be.
    const start = /^(?:export|pub|def|class|func|function|fn|public)\b/m.exec(text)?.index ?? 0;
    const part = text.slice(start, start + EXCERPT_CHARACTERS).replace(/\n.*$/, "");
    return part.trim() === "" || hasHiddenText(part) ? [] : [{ path, text: clean(part) }];
  });
}

function isWork(path: string): boolean {
  return !NOT_WORK.test(path) && path.length < 120 && !/[\p{Cc}\p{Cf}]/u.test(path);
}
