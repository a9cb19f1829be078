import { splitFrontMatter } from "../../markdown/front_matter.ts";
import { type Data, isRecord } from "../../platform/data.ts";
import { type Problem, problemsOf } from "../../platform/errors.ts";
import { parseSettings } from "../../platform/settings_text.ts";
import { parseYaml } from "../../platform/yaml.ts";

export interface Fields {
  values: Data;
  body: string;
  /** Why the front matter is not YAML. Its values were then read as leniently as a loader might. */
  fault?: Problem;
  /** Quotes around its one-line values make it YAML, which is a repair that most loaders try. */
  mendable?: boolean;
}

/**
 * The front matter of a skill, a rule, a role or a command, as people really write it. A TOML or
 * JSON file is all fields, and throws if it does not parse.
 */
export function readFields(text: string, path: string): Fields {
  if (/\.(?:toml|json)$/.test(path)) {
    const { data } = parseSettings(text, path);
    return { values: isRecord(data) ? data : {}, body: "" };
  }
  const { head, body } = splitFrontMatter(text);
  if (head === undefined) return { values: {}, body };
  const parse = (yaml: string): Data => {
    const { data } = parseYaml(yaml, path, 2);
    return isRecord(data) ? data : {};
  };
  try {
    return { values: parse(head), body };
  } catch (error) {
    const [fault] = problemsOf(error, path);
    try {
      return { values: parse(withQuotes(head)), body, fault, mendable: true };
    } catch {
      return { values: byLine(head), body, fault };
    }
  }
}

/** A field as one line of text; empty where it is absent. A list is joined by commas. */
export function fieldText(values: Data, key: string): string {
  return [values[key] ?? []].flat().filter((value) => typeof value !== "object").join(", ")
    .replace(/\s+/g, " ").trim();
}

function withQuotes(head: string): string {
  return head.replace(
    /^([\w-]+:[ \t]+)((?:[*@`]|[^\s"'>|].*:(?=\s)).*)$/gm,
    (_, key: string, value: string) => key + JSON.stringify(value.trim()),
  );
}

function byLine(head: string): Data {
  return Object.fromEntries(
    [...head.matchAll(/^([\w-]+):(.*(?:\n[ \t]+.*)*)/gm)].map((
      [, key, value],
    ) => [key, value.trim().replace(/^[>|][-+]?\s|^["']|["']$/g, "")]),
  );
}
