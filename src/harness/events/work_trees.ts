// Tells whether a session's folder is this repo's, and where the top of its work tree is.
import { findRepoRoot } from "../../git/root.ts";
import { isWorkTree } from "../../git/folders.ts";
import { listWorkTrees } from "../../git/work_trees.ts";
import { isFolder } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { realPath } from "../../platform/paths.ts";
import { absolutePath, isWithin } from "./event_paths.ts";
import type { SessionFormat } from "./formats.ts";

/** The top folders of a repo's work trees, its own first. */
export function workTreeTops(root: string): string[] {
  return [root, ...isWorkTree(root) ? listWorkTrees(root) : []];
}

export class WorkTrees {
  readonly #tops: string[];
  /** Patterns for the work trees that harnesses make inside a repo, and remove again. */
  readonly #inner: RegExp[];
  readonly #found = new Map<string, string | undefined>();

  constructor(private readonly given: readonly string[], formats: readonly SessionFormat[]) {
    this.#tops = given.flatMap((top) => [top, realPath(top)]).map((top) => absolutePath("", top))
      .sort((a, b) => b.length - a.length);
    this.#inner = formats.flatMap(({ store }) => store?.work_trees ?? [])
      .map((pattern) => new RegExp(`^.*/(?:${pattern})(?=/|$)`));
  }

  /** The top of this repo's work tree that holds `cwd`, as `cwd` spells it; undefined if none does. */
  topOf(cwd: string): string | undefined {
    if (!this.#found.has(cwd)) this.#found.set(cwd, this.#find(cwd));
    return this.#found.get(cwd);
  }

  /** The work tree whose path has this SHA-256. */
  withHash(hash: string | undefined): string | undefined {
    const top = hash && this.given.find((top) => sha256(top) === hash);
    return top && absolutePath("", top);
  }

  /** For a session that began in `first`: the folder that the paths of its events start from. */
  rootFinder(first = ""): (cwd: string) => string {
    const own = this.topOf(first) ?? this.#innerTop(first) ?? first;
    return (cwd) => this.topOf(cwd) ?? this.#innerTop(cwd) ?? own;
  }

  #find(cwd: string): string | undefined {
    const top = this.#tops.find((top) => isWithin(top, cwd));
    const exists = cwd !== "" && isFolder(cwd);
    if (top === undefined) return exists ? this.#throughLink(cwd) : undefined;
    // A clone or a submodule inside the repo is another repo.
    const nearest = exists ? findRepoRoot(cwd) : undefined;
    const real = absolutePath("", realPath(top));
    if (nearest && absolutePath("", nearest).length > real.length) return undefined;
    const inner = this.#innerTop(cwd);
    return inner !== undefined && inner.length > top.length ? inner : top;
  }

  #throughLink(cwd: string): string | undefined {
    const real = absolutePath("", realPath(cwd));
    const top = real === cwd ? undefined : this.topOf(real);
    if (top === undefined) return undefined;
    const rest = real.slice(top.length);
    return cwd.endsWith(rest) ? cwd.slice(0, cwd.length - rest.length) : top;
  }

  #innerTop(cwd: string): string | undefined {
    return this.#inner.map((pattern) => pattern.exec(cwd)?.[0]).find(Boolean);
  }
}
