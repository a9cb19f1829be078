import { basename, dirname, join } from "node:path";
import { isFolder } from "./files.ts";
import { resolveInside } from "./paths.ts";

export interface Resolved {
  real: string;
  /** True where it is certain that nothing is there. */
  absent: boolean;
}

/**
 * `resolveInside` for many paths at one moment. It lists each folder once, because asking the
 * system about a file that is not there is slow.
 */
export function pathResolver(root: string): (path: string) => Resolved {
  // A file system may ignore letter case and the form of accents.
  const fold = (name: string): string => name.normalize("NFC").toLowerCase();
  const folders = new Map<string, { real: string; entries: Map<string, Deno.DirEntry> }>();
  const open = (path: string): NonNullable<ReturnType<typeof folders.get>> => {
    if (!folders.has(path)) {
      const { real, absent } = resolve(path);
      const entries = !absent && isFolder(real) ? [...Deno.readDirSync(real)] : [];
      folders.set(path, {
        real,
        entries: new Map(entries.map((entry) => [fold(entry.name), entry])),
      });
    }
    return folders.get(path)!;
  };
  const resolve = (path: string): Resolved => {
    const name = basename(path);
    if (!/^\.*$/.test(name)) {
      const { real, entries } = open(dirname(path));
      const entry = entries.get(fold(name));
      if (!entry || (entry.name === name && !entry.isSymlink)) {
        return { real: join(real, name), absent: !entry };
      }
    }
    return { real: resolveInside(root, path), absent: false };
  };
  return resolve;
}
