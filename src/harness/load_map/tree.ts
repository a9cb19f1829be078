import { join, posix } from "node:path";
import { listFiles } from "../../git/files.ts";
import type { SavedText } from "../../platform/encoding.ts";
import {
  exists,
  isFile,
  isFolder,
  listFolder,
  readSaved,
  walkFiles,
} from "../../platform/files.ts";
import { globMatcher, isGlob } from "../../platform/glob.ts";
import { realPath, relativeInside } from "../../platform/paths.ts";
import { escapeRegExp, sortedUnique, toLf } from "../../platform/text.ts";

const isBulk = (name: string): boolean => name === ".git" || name === "node_modules";

/** A folder's files as harnesses meet them. It remembers what it read, so several maps can share it. */
export class Tree {
  readonly root: string;
  #paths: readonly string[] | undefined;
  #joined: string | undefined;
  readonly #saved = new Map<string, SavedText | undefined>();
  readonly #holders = new Map<string, string[]>();

  constructor(root: string) {
    this.root = realPath(root);
  }

  /** Every file that git tracks or would track; outside a repo, every file. */
  get paths(): readonly string[] {
    return this.#paths ??= exists(join(this.root, ".git"))
      ? listFiles(this.root)
      : walkFiles(this.root, isBulk);
  }

  /** The folders below the root that hold a file or a folder of this name. */
  holdersOf(name: string): string[] {
    if (!this.#holders.has(name)) {
      // One search of one string is many times quicker than a test of each path.
      const all = this.#joined ??= `\0${this.paths.join("\0")}\0`;
      const found = [...all.matchAll(new RegExp(`/${escapeRegExp(name)}[/\\0]`, "g"))]
        .map(({ index }) => all.slice(all.lastIndexOf("\0", index) + 1, index));
      this.#holders.set(name, sortedUnique(found));
    }
    return this.#holders.get(name)!;
  }

  /** The files that a glob matches from `folder`. It follows links, and sees what git ignores. */
  glob(folder: string, glob: string): string[] {
    return sortedUnique(this.#match(folder, posix.normalize(glob).split("/"), []));
  }

  /** The file that `path` leads to; undefined if there is none inside the root. */
  real(path: string): string | undefined {
    const absolute = join(this.root, path);
    return isFile(absolute) ? relativeInside(this.root, realPath(absolute)) : undefined;
  }

  saved(path: string): SavedText | undefined {
    if (!this.#saved.has(path)) this.#saved.set(path, readSaved(join(this.root, path), path));
    return this.#saved.get(path);
  }

  /** Clean LF text; empty if the file is absent. */
  text(path: string): string {
    return toLf(this.saved(path)?.text ?? "");
  }

  #match(path: string, steps: readonly string[], entered: readonly string[]): string[] {
    const absolute = join(this.root, path);
    if (steps.length === 0) return isFile(absolute) ? [path] : [];
    const [step, ...rest] = steps;
    if (!isGlob(step)) return this.#match(posix.join(path, step), rest, entered);
    if (!isFolder(absolute)) return [];
    const real = realPath(absolute);
    if (entered.includes(real) || relativeInside(this.root, real) === undefined) return [];
    const names = listFolder(absolute).filter((name) => !isBulk(name));
    if (step !== "**") {
      return names.filter(globMatcher(step))
        .flatMap((name) => this.#match(posix.join(path, name), rest, entered));
    }
    return [
      ...this.#match(path, rest.length > 0 ? rest : ["*"], entered),
      ...names.flatMap((name) => this.#match(posix.join(path, name), steps, [...entered, real])),
    ];
  }
}
