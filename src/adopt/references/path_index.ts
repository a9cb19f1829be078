import { posix } from "node:path";

/** Files and their folders, found by their whole path or by its last steps. */
export class PathIndex {
  /** Each file and folder, to the first file that is it or lies in it. */
  readonly #firstFile = new Map<string, string>();
  readonly #byName = new Map<string, string[]>();

  constructor(files: Iterable<string>) {
    for (const file of files) {
      for (
        let path = file;
        path !== "." && !this.#firstFile.has(path);
        path = posix.dirname(path)
      ) {
        this.#firstFile.set(path, file);
        const name = posix.basename(path);
        if (!this.#byName.get(name)?.push(path)) this.#byName.set(name, [path]);
      }
    }
  }

  has(path: string): boolean {
    return path === "." || this.#firstFile.has(path);
  }

  /** The file at `path`, or the first one in that folder. */
  fileAt(path: string): string | undefined {
    return this.#firstFile.get(path);
  }

  /** The files and folders whose last steps are `tail`. */
  endingIn(tail: string): string[] {
    return (this.#byName.get(posix.basename(tail)) ?? [])
      .filter((path) => path === tail || path.endsWith(`/${tail}`));
  }
}
