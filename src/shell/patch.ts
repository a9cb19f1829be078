import { toLf } from "../platform/text.ts";
import { pathFrom, type PathWrite } from "./path_write.ts";

const FILE_LINE = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/gm;

/** The files of a patch in the `*** Begin Patch` format. */
export function patchChanges(patch: string, cwd: string): PathWrite[] {
  return [...patch.matchAll(FILE_LINE)].map(([, action, path]) => ({
    path: pathFrom(cwd, path.trim()),
    entry: action === "Delete File",
  }));
}

const DIFF_HEADERS = [
  /^--- (.+)\n\+\+\+ (.+)$/gm,
  /^diff --git ("a\/.+"|a\/.+) ("b\/.+"|b\/.+)$/gm,
];

/**
 * The files of a unified diff, without their first `strip` folders. By default that is git's
 * `a/` or `b/`, where a name has it.
 */
export function diffPaths(diff: string, strip?: number): string[] {
  const text = toLf(diff);
  const names = DIFF_HEADERS.flatMap((header) => [...text.matchAll(header)])
    .flatMap((match) => match.slice(1).map((name) => unquoted(name.split("\t")[0])))
    .filter((name) => name !== "/dev/null");
  const stripped = (name: string): string =>
    strip === undefined ? name.replace(/^[ab]\//, "") : name.split("/").slice(strip).join("/");
  return [...new Set(names.map(stripped))].filter(Boolean);
}

/** Git quotes an unusual name, and writes its bytes in octal. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const decode = (escapes: string): string =>
    new TextDecoder().decode(
      Uint8Array.from(escapes.split("\\").slice(1), (digits) => parseInt(digits, 8)),
    );
  return name.slice(1, -1)
    .replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal, other) => octal ? decode(octal) : other);
}
