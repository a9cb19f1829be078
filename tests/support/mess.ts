// What a careless agent may do to a folder, as shell scripts, and a full account of a folder.
import * as fc from "fast-check";
import { sha256 } from "../../src/platform/hash.ts";

/** Lines of shell. Any may fail. */
export type Mess = string;

/** Few names, so that the steps meet each other's files. */
const PATHS = ["a", "b", "c", "a/a", "a/b", "a/c", "b/a", "b/c", "a/b/c", "b/a/c"];

/** In each, `$p` and `$q` are paths. No link leads out of the folder, so no step can. */
const STEPS = [
  '[ -p "$p" ] || echo more >> "$p"',
  // The size, the date and the inode stay.
  '[ -f "$p" ] && touch -r "$p" .then && printf Z 1<> "$p" && touch -r .then "$p"; rm -f .then',
  'rm -rf "$p"',
  'rm -rf "$p"; mkdir -p "$p/deep/er"',
  'rm -rf "$p"; echo file > "$p"',
  'rm -rf "$p"; ln -s "$(basename "$q")" "$p"',
  'rm -rf "$p"; ln "$q" "$p"',
  'mv "$p" .aside && { mv "$q" "$p"; mv .aside "$q"; }',
  'mv "$p" "$p.old"; cp -a "$q" "$p"',
  'chmod 555 "$p"',
  'chmod 2770 "$p"',
  '[ -d "$p" ] && echo hidden > "$p/c" && chmod 500 "$p"',
  'touch -c -t 200101010000 "$p"',
  'touch "$p.a name\nof two lines" "$p.-é"',
];

/** `more` adds steps of the caller's own. */
export function messes(paths = PATHS, more: string[] = []): fc.Arbitrary<Mess> {
  const path = fc.constantFrom(...paths);
  const step = fc.tuple(path, path, fc.constantFrom(...STEPS, ...more))
    .map(([p, q, line]) => `p=${p} q=${q}; ${line}`);
  return fc.array(step, { minLength: 1, maxLength: 8, size: "max" }).map((all) => all.join("\n"));
}

export function runMess(folder: string, mess: Mess): void {
  new Deno.Command("sh", { args: ["-c", mess], cwd: folder }).outputSync();
}

/** A line for each path below `root`, with all that a program can learn of it but a folder's date. */
export function describeFolder(root: string, skip: readonly string[] = [], folder = ""): string[] {
  const names = Array.from(Deno.readDirSync(`${root}/${folder}`), ({ name }) => name).sort();
  return names.map((name) => folder + name).filter((path) => !skip.includes(path))
    .flatMap((path) => {
      const place = `${root}/${path}`;
      const { isDirectory, isFile, isSymlink, mode, mtime, nlink } = Deno.lstatSync(place);
      const line = `${path} ${mode?.toString(8)}`;
      if (isDirectory) return [line, ...describeFolder(root, skip, `${path}/`)];
      if (isSymlink) return `${line} ${Deno.readLinkSync(place)}`;
      return isFile
        ? `${line} ${nlink} ${mtime?.getTime()} ${sha256(Deno.readFileSync(place))}`
        : line;
    });
}
