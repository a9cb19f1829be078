// The folder in which templates are built. It holds one at a time, and goes from one to the next by
// writing what differs, so neither an arm nor a commit costs a copy of the repo.
import { basename, join } from "node:path";
import { exportFiles, pathsBetween } from "../../git/export.ts";
import type { Adding, ObjectPool, WorkTree } from "../../git/scratch_pool.ts";
import { removeAndPrune, removeFile } from "../../platform/files.ts";
import { Mirror } from "./snapshot/mirror.ts";
import { type Part, partInMemory, type Store } from "./snapshot/store.ts";
import { EMPTY, type Folder } from "./snapshot/tree.ts";

export const ATTRIBUTES_FILE = ".gitattributes";

const DAY_MS = 86_400_000;

/**
 * Each reading dates its new files a second after the one before. Git, Python and many caches take
 * a file with the same size and second to be the same, and two commits' or arms' files never are.
 */
let lastDate = Math.floor(Date.now() / 1000) * 1000 - DAY_MS;

export class Bench implements WorkTree {
  readonly folder: string;
  readonly index: string;
  readonly #mirror: Mirror;
  readonly #store: Store;
  readonly #pool: ObjectPool;
  readonly #commits = new Map<string, Folder>();
  #indexRules: string | undefined;

  /** Makes `folder`, and uses paths beside it that start with its name. */
  constructor(folder: string, store: Store, pool: ObjectPool) {
    Deno.mkdirSync(folder);
    this.folder = folder;
    this.index = `${folder}.index`;
    this.#mirror = new Mirror(folder, `${folder}.stamp`, store);
    this.#store = store;
    this.#pool = pool;
  }

  show(tree: Folder = EMPTY): void {
    this.#mirror.show(tree);
  }

  /** Shows the files of a commit of the repo at `root`. */
  showCommit(root: string, commit: string): void {
    if (this.#commits.has(commit)) return this.show(this.#commits.get(commit));
    const [last, tree] = [...this.#commits].at(-1) ?? [];
    this.show(tree);
    const { before = [], after = undefined } = last ? pathsBetween(root, last, commit) : {};
    for (const path of before) removeAndPrune(this.folder, join(this.folder, path));
    // Attributes decide how every file below them is written.
    const isWhole = [...before, ...after ?? []].some((path) => basename(path) === ATTRIBUTES_FILE);
    exportFiles(root, commit, this.folder, isWhole ? undefined : after);
    this.#commits.set(commit, this.save());
  }

  /** The files as they are now. What is new goes into the store. */
  save(): Folder {
    return this.#read((bytes) => this.#store.put(bytes));
  }

  /** The files as they are now. What is new stays in memory, and goes with the result. */
  remember(): Folder {
    return this.#read(partInMemory);
  }

  /**
   * Stages all files, and returns their git tree. The index of the time before spares reading them
   * all, but only under the same `rules`: a name for all that decides what git makes of a file.
   */
  add(rules: string, adding: Adding): string {
    const isNew = rules !== this.#indexRules;
    if (isNew) removeFile(this.index);
    this.#indexRules = rules;
    return this.#pool.add(this, { ...adding, many: isNew });
  }

  /** Makes the next `add` start from nothing. */
  forgetIndex(): void {
    this.#indexRules = undefined;
  }

  #read(keep: (bytes: Uint8Array) => Part): Folder {
    lastDate += 1000;
    return this.#mirror.read({ keep, date: lastDate });
  }
}
