// What a text says, without all that a formatter may rewrite. Manifests hold hashes of this, so a
// change here needs a migration.
import { canonicalJson } from "../../platform/data.ts";
import { StoneError } from "../../platform/errors.ts";
import { parseYaml } from "../../platform/yaml.ts";
import { codeMeaning } from "./code.ts";
import { markdownMeaning } from "./markdown.ts";

const MARKDOWN = /^(?:md|mdc|markdown)$/i;
const YAML = /^ya?ml$/i;
/** The other languages that Prettier or `deno fmt` rewrite, in files and in fences. */
const CODE = /^(?:[cm]?[jt]sx?|javascript|typescript|json[c5]?|s?css|less|graphql|gql|html|vue)$/i;
/** Markdown in a fence in Markdown is followed this far. */
const MAX_DEPTH = 3;

/** `language` is a file's extension or a fence's first word. In any other, every space counts. */
export function meaningOf(language: string, text: string, depth: number = 0): string {
  if (MARKDOWN.test(language) && depth < MAX_DEPTH) {
    return markdownMeaning(text, (inner, code) => meaningOf(inner, code, depth + 1));
  }
  if (YAML.test(language)) return yamlMeaning(text);
  return CODE.test(language) ? codeMeaning(text) : withoutTrailingSpace(text);
}

/** The data, and the characters too, because a comment is not in the data. */
function yamlMeaning(text: string): string {
  try {
    return canonicalJson(parseYaml(text, "").data) + text.replace(/[\s"'\\,]/g, "");
  } catch (error) {
    if (error instanceof StoneError) return withoutTrailingSpace(text);
    throw error;
  }
}

/** A space after a backslash stays: with it, a shell does not join the next line. */
function withoutTrailingSpace(text: string): string {
  return text.split("\n").map((line) => {
    const trimmed = line.trimEnd();
    return trimmed.endsWith("\\") ? line : trimmed;
  }).join("\n").trimEnd();
}
