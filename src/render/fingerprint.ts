import { sameData } from "../platform/data.ts";
import { StoneError } from "../platform/errors.ts";
import { sha256 } from "../platform/hash.ts";
import { parseYaml } from "../platform/yaml.ts";

/** A short hash of LF text that stays the same when a code formatter rewrites the file. */
export function fingerprint(path: string, text: string): string {
  return shortHash(normalize(path, text));
}

export function shortHash(text: string): string {
  return sha256(text).slice(0, 16);
}

/** True if two texts with one fingerprint still mean different things: indentation does, in YAML. */
export function differsInMeaning(path: string, a: string, b: string): boolean {
  if (!/\.ya?ml$/i.test(path)) return false;
  try {
    return !sameData(parseYaml(a, path).data, parseYaml(b, path).data);
  } catch (error) {
    if (error instanceof StoneError) return true;
    throw error;
  }
}

function normalize(path: string, text: string): string {
  if (/\.[cm]?[jt]s$/i.test(path)) return bareCode(text);
  const prose = /\.(?:md|mdc|markdown)$/i.test(path)
    ? text
      .replace(/(?<=^|\n\n)([^\n-].*)\n(=|-)\2+(?=\n|$)/g, (_, title, mark) =>
        `${mark === "=" ? "#" : "##"} ${title}`)
      .replace(/^[ \t]*(?:>[ \t]*)+/gm, "")
      .replace(/^[ \t]*[*+-][ \t]/gm, "- ")
      .replace(/^[ \t]*\d+[.)][ \t]/gm, "1. ")
      .replace(/^[ \t|:*_-]{3,}$/gm, "---")
      .replaceAll("*", "_")
      // Formatters also rewrite the code in fences.
      .replace(/^ *```\w[^]*?^ *```/gm, bareCode)
    : text;
  return prose.replace(/[\s\\]/g, "").replace(/["']+/g, '"').replace(/,(?=[\]})])/g, "");
}

function bareCode(code: string): string {
  return code.replace(/[\s"'\\;,(){}]/g, "");
}
