// What the repo's tree and history say of a path that an instruction names.
import { posix } from "node:path";
import type { PathForm } from "./mentions.ts";
import { PathIndex } from "./path_index.ts";

/** A path that is not there. */
export interface MissingPath {
  /** From the root: each place that the text can mean. */
  places: string[];
  /** The commit that took it away. */
  deletedIn?: string;
  /** What that commit deleted, if the text gives only its end: it may be a namesake. */
  deletedAs?: string;
  /** Its first folder is there, so it is a path of this repo, and it is no stand-in. */
  looksOwn: boolean;
  /** The only file or folder of that name, or one that differs in case alone. */
  perhaps?: string;
}

const STAND_IN =
  /(?:^|[/_.-])(?:foo|bar|baz|my|your|some|new|example|name|xyz)(?:[/_.-]|$)|(?:^|\/)(?:path|other|sample|file|feature|module|x)(?:[/.]|$)/i;
const STAND_IN_CAPITALS = /(?:^|\/)(?:My|Your|Some|New|Foo|Example)[A-Z.]|Name|YYYY|NN|XX|xxx|\[/;
/** A name with no folder is taken for a file only if it ends like source code or a document. */
const SOURCE_FILE =
  /^[\w-][\w.-]*\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|sh|vue|svelte|mdc?)$/;
const ENDS_LIKE_PATH = /\/$|\.[a-z]\w*$/;
const IMPORTED_ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".py", ".rs", ".md"];

export class RepoPaths {
  readonly #present: PathIndex;
  readonly #byLowerCase: Map<string, string>;

  constructor(paths: readonly string[]) {
    this.#present = new PathIndex(paths);
    this.#byLowerCase = new Map(paths.map((path) => [path.toLowerCase(), path]));
  }

  /**
   * Whether `target`, as named in the file `from`, is there. Writers leave out the first folders,
   * so any path that ends in it will do, unless it is a link. So will one under a symlink or a
   * submodule, which cannot be seen into, or one outside the repo.
   */
  has(from: string, target: string, form: PathForm): boolean {
    const places = placesOf(from, target);
    if (places.length === 0 || posix.join(posix.dirname(from), target).startsWith("..")) {
      return true;
    }
    // An import may spell a file with another ending, or with none.
    const stem = tailOf(target).replace(target.includes("/") ? /\.jsx?$/ : /\.[jt]sx?$/, "");
    const tails = [tailOf(target), ...IMPORTED_ENDINGS.map((ending) => stem + ending)];
    if (places.some((place) => this.#present.has(place) || this.#liesUnderFile(place))) return true;
    // A package's instructions mean its own `src/`, and not that of another package.
    const home = `${posix.dirname(from)}/`;
    const isLocal = !home.startsWith(".") && /^\w.*\/./.test(target) &&
      this.#present.has(home + target.split("/")[0]);
    return form !== "link" && tails.flatMap((tail) => this.#present.endingIn(tail))
      .some((path) => !isLocal || path.startsWith(home));
  }

  /** What is known of a path that `has` denies. Undefined where the word may be no path. */
  missing(from: string, target: string, form: PathForm, past: Past): MissingPath | undefined {
    const tail = tailOf(target);
    const places = placesOf(from, target);
    const isBare = !target.includes("/") && form !== "link";
    if (isBare && !SOURCE_FILE.test(target)) return undefined;
    const isElsewhere = form !== "link" && this.#present.endingIn(tail).length > 0;
    const mayBeTail = isBare || (!isElsewhere && tail.includes("/") && ENDS_LIKE_PATH.test(target));
    const once = places.find((place) => past.index.has(place)) ??
      (mayBeTail ? past.index.endingIn(tail)[0] : undefined);
    const sameName = this.#present.endingIn(posix.basename(tail));
    const otherCase =
      places.flatMap((place) => this.#byLowerCase.get(place.toLowerCase()) ?? [])[0];
    return {
      places: once ? [once, ...places] : places,
      deletedIn: once && past.commits.get(past.index.fileAt(once)!),
      deletedAs: once && !places.includes(once) ? once : undefined,
      looksOwn: otherCase !== undefined || (!isElsewhere && this.#looksOwn(from, target, form)),
      perhaps: otherCase ?? (sameName.length === 1 ? sameName[0] : undefined),
    };
  }

  #looksOwn(from: string, target: string, form: PathForm): boolean {
    const tail = tailOf(target);
    if (form === "word" || STAND_IN.test(tail) || STAND_IN_CAPITALS.test(tail)) return false;
    if (form === "link") return true;
    // Tools read optional files in their dot folders, and a name with no ending may be a branch.
    if (tail.startsWith(".") || !tail.includes("/") || !ENDS_LIKE_PATH.test(target)) return false;
    const first = target.slice(0, target.indexOf(tail)) + tail.split("/")[0];
    return placesOf(from, first).some((place) => this.#present.has(place));
  }

  #liesUnderFile(place: string): boolean {
    let folder = place;
    while (!this.#present.has(folder)) folder = posix.dirname(folder);
    return this.#present.fileAt(folder) === folder;
  }
}

/** The files that history has deleted. */
export interface Past {
  index: PathIndex;
  /** Each file, to the commit that deleted it. */
  commits: ReadonlyMap<string, string>;
}

/** `target` from the folder of `from`, and from each folder above it. */
function placesOf(from: string, target: string): string[] {
  const steps = from.split("/");
  return steps.map((_, depth) => posix.join(...steps.slice(0, depth), target).replace(/\/$/, ""))
    .filter((place) => !place.startsWith("..")).reverse();
}

function tailOf(target: string): string {
  return posix.normalize(target).replace(/^(?:\.\.\/)+|\/$/g, "");
}
