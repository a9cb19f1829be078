// A project's folder, as detection sees it. Another tool's broken file only means that less is found.
import { parse as parseToml } from "smol-toml";
import { parseJson } from "../platform/json_edit.ts";
import { parseYaml } from "../platform/yaml.ts";

/** Paths are relative to it. */
export interface Folder {
  /** From the repo root, with a final slash; empty for the root. */
  prefix: string;
  /** The files below it that match. */
  find(pattern: RegExp): string[];
  has(pattern: RegExp): boolean;
  /** Empty if the file is absent or cannot be read. */
  read(path: string): string;
  /** The data of a JSON, TOML or YAML file; undefined if it has none. */
  data(path: string): unknown;
  below(prefix: string): Folder;
}

/** The folder `prefix` of a repo that has these files. */
export function folderOf(
  files: readonly string[],
  read: (path: string) => string,
  prefix: string = "",
): Folder {
  const own = files.filter((path) => path.startsWith(prefix))
    .map((path) => path.slice(prefix.length));
  const known = new Set(own);
  const textOf = (path: string): string => known.has(path) ? read(prefix + path) : "";
  return {
    prefix,
    find: (pattern) => own.filter((path) => pattern.test(path)),
    has: (pattern) => own.some((path) => pattern.test(path)),
    read: textOf,
    data: (path) => dataOf(path, textOf(path)),
    below: (inner) => folderOf(files, read, prefix + inner),
  };
}

function dataOf(path: string, text: string): unknown {
  if (text === "") return undefined;
  try {
    if (path.endsWith(".toml")) return parseToml(text);
    // GitLab's own tag is no part of YAML.
    if (/\.ya?ml$/.test(path)) return parseYaml(text.replace(/!reference +(?=\[)/g, ""), path).data;
    return parseJson(text, path).data;
  } catch {
    return undefined;
  }
}
