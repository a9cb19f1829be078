// The history in a workspace's `.git`: its branches, and exactly the objects that they reach.
import { dirname, join } from "node:path";
import type { ObjectPool } from "../../git/scratch_pool.ts";
import { WORK_BRANCH } from "../../git/scratch_repo.ts";
import { isFile, removeFile } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { contentId, entryAt, filesIn, type Folder, folderOf, withEntry } from "./snapshot/tree.ts";

/** With fewer objects, one new pack is quicker than sorting them into two. */
const FEW_OBJECTS = 2000;
/** Longer than a step of the file system's clock. */
const TICK_MS = 15;

const HISTORY = ["refs", "packed-refs", "objects", "logs"];

interface Pack {
  files: string[];
  objects: string[];
}

/** Points `main` and the work branch of a workspace at their commits. */
export function writeBranches(workspace: string, main: string, head: string): void {
  for (const [path, text] of branchFiles(main, head)) {
    const file = join(workspace, ".git", path);
    Deno.mkdirSync(dirname(file), { recursive: true });
    Deno.writeTextFileSync(file, text);
  }
}

/**
 * What a `.git` folder has beside its branches, such as settings and hooks. Undefined if its history
 * is no longer what `writeBranches` and `Packs` gave it.
 */
export function withoutHistory(git: Folder, main: string, head: string): Folder | undefined {
  let rest = git;
  for (const [path, text] of branchFiles(main, head)) {
    const file = entryAt(git, path);
    if (file?.kind !== "file" || contentId(file) !== sha256(text)) return undefined;
    rest = withEntry(rest, path, undefined);
  }
  const isOwn = HISTORY.every((name) => filesIn(rest.entries.get(name)).next().done);
  return isOwn ? rest : undefined;
}

function branchFiles(main: string, head: string): [path: string, text: string][] {
  return [
    ["HEAD", `ref: refs/heads/${WORK_BRANCH}\n`],
    ["refs/heads/main", `${main}\n`],
    [`refs/heads/${WORK_BRANCH}`, `${head}\n`],
  ];
}

/**
 * The packs of one workspace. A pack stays for the next trial only if that trial may see all that
 * is in it. Else what it may see is packed apart from what is new, so that after a few trials the
 * large pack holds only what all arms and commits share, and is no longer written.
 */
export class Packs {
  readonly #pool: ObjectPool;
  #packs: Pack[] = [];
  #head: string | undefined;
  #entry: Folder = folderOf(new Map());

  constructor(pool: ObjectPool) {
    this.#pool = pool;
  }

  /** Stands for the pack folder in a tree. */
  get entry(): Folder {
    return this.#entry;
  }

  /** `folder` has lost each file that was touched, and has no others. */
  async fill(folder: string, head: string): Promise<void> {
    const isWhole = ({ files }: Pack): boolean => files.every((name) => isFile(join(folder, name)));
    if (head === this.#head && this.#packs.every(isWhole)) return;
    const missing = new Set(this.#pool.objectsOf(head));
    const kept = this.#packs.filter((pack) =>
      isWhole(pack) && pack.objects.every((id) => missing.has(id))
    );
    for (const { objects } of kept) for (const id of objects) missing.delete(id);
    const dropped = this.#packs.filter((pack) => !kept.includes(pack));
    for (const name of dropped.flatMap(({ files }) => files)) removeFile(join(folder, name));
    const known = missing.size < FEW_OBJECTS
      ? []
      : dropped.flatMap(({ objects }) => objects.filter((id) => missing.delete(id)));
    for (const objects of [known, [...missing]].filter(({ length }) => length > 0)) {
      kept.push({ objects, files: await this.#pool.pack(objects, folder) });
      // Else it could count as touched by the trial, and be written again for each one.
      if (objects.length >= FEW_OBJECTS) await new Promise((done) => setTimeout(done, TICK_MS));
    }
    this.#packs = kept;
    this.#head = head;
    this.#entry = folderOf(
      new Map(kept.flatMap(({ files }) => files).map((name) => [name, { kind: "spared" }])),
    );
  }
}
