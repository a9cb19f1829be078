// The files and folders that a task names.
import { posix } from "node:path";
import type { Tree } from "./sketch.ts";

/** Names that look like a file's, and are a product's or an object's. */
const NO_FILE =
  /^(?:[A-Z]\w*\.js|(?:node|next|vue)\.js|(?:console|res|response|req|request|self|this)\.\w+)$/;

/** Each word that can only be a path: `src/a.ts`, `docs/`, or a name with an ending of the repo's. */
export function pathsIn(prompt: string, { paths, index }: Tree): string[] {
  const endings = new Set(paths.map((path) => posix.extname(path)));
  const words = (prompt.match(/[\p{L}\d_.@+/*[\]-]+\(?/gu) ?? [])
    .filter((word) => !/[(*]/.test(word))
    .map((word) => word.replace(/^\.\/|\.+$/g, ""));
  const named = words.filter((word) => {
    const ending = posix.extname(word);
    if (!word.includes("/")) {
      return /^\.\D/.test(ending) && endings.has(ending) && !NO_FILE.test(word);
    }
    const [first] = word.split("/");
    if (first === "" || first.startsWith("@")) return false;
    return word.endsWith("/") || /^\.[a-z]\w*$/.test(ending) || index.has(first);
  });
  return [...new Set(named.map((word) => word.replace(/\/+$/, "")))];
}

/** The paths in the tree that a name can mean: itself, or those that end in it. */
export function pathsMeant(name: string, { index }: Tree): string[] {
  return index.has(name) ? [name] : index.endingIn(name);
}
