// The plan so far. Several steps may edit one file, and each sees what the last one left.
import { type FileChange, fileChange } from "../core/file_change.ts";
import { HOME } from "../core/layout.ts";
import { isFile, readSaved } from "../platform/files.ts";
import { sha256OfFile } from "../platform/hash.ts";
import { realPath, relativeInside, resolveInside } from "../platform/paths.ts";

/** Holds a copy of each file that goes though it may have a person's words in it. */
export const SAVED_FOLDER = `${HOME}/uninstalled`;

/** Something that stays, and why. */
export interface Kept {
  path: string;
  reason: string;
}

export class Draft {
  readonly kept: Kept[] = [];
  readonly #copies: FileChange[] = [];
  readonly #edits = new Map<string, FileChange>();

  constructor(readonly root: string) {}

  /** The copies come first, and then each file in the order of its last edit. */
  get changes(): FileChange[] {
    return [...this.#copies, ...this.#edits.values()];
  }

  /** The file as the plan leaves it, with its own line ends. */
  read(path: string): string | undefined {
    const edit = this.#edits.get(this.realPath(path));
    return edit ? edit.after : readSaved(resolveInside(this.root, path), path)?.text;
  }

  /** Undefined removes the file. A symlink stays, and the change goes to its target. */
  write(path: string, text: string | undefined): void {
    const real = this.realPath(path);
    const saved = readSaved(resolveInside(this.root, real), real);
    this.#edits.delete(real);
    if (saved?.text !== text) this.#edits.set(real, fileChange(real, saved, text));
  }

  /** Copies the file as it is on the disk. An earlier copy is never replaced. */
  save(path: string, reason: string): void {
    const source = resolveInside(this.root, path);
    // A flat name with its own ending, so that no harness loads the copy.
    const base = `${SAVED_FOLDER}/${
      path.replace(`${HOME}/`, "").replace(/^\./, "")
        .replaceAll("/", "-")
    }`;
    for (let number = 1;; number++) {
      const copy = `${base}${number > 1 ? `.${number}` : ""}.saved`;
      const place = resolveInside(this.root, copy);
      if (this.kept.some((one) => one.path === copy)) return;
      if (!isFile(place)) {
        this.#copies.push({ path: copy, action: "create", content: { copyOf: source } });
      } else if (sha256OfFile(place) !== sha256OfFile(source)) continue;
      this.keep(copy, `a copy of ${path}, ${reason}`);
      return;
    }
  }

  keep(path: string, reason: string): void {
    if (!this.kept.some((one) => one.path === path)) this.kept.push({ path, reason });
  }

  /** From the root, with symlinks resolved. */
  realPath(path: string): string {
    return relativeInside(realPath(this.root), resolveInside(this.root, path))!;
  }
}
