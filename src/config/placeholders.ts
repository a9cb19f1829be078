// `TODO(…)` marks a value of the config that nobody has filled in.
import { type DataPath, isRecord } from "../platform/data.ts";
import type { Problem } from "../platform/errors.ts";
import { problemAt } from "../platform/schema.ts";
import type { Source } from "../platform/yaml.ts";

/** In quotes, in a shell comment or as part of a pattern's `(?…)`, the mark is only text. */
const LITERAL = /(?<!\w)(?:'[^']*'|"(?:\\.|[^"\\])*")|\s#.*|TODO\(\?/g;

/**
 * The config's data without its unfilled values. One that is more than the mark gets a warning,
 * since its owner may think that it is in force. Kept edits are users' text and may say anything.
 */
export function withoutPlaceholders(source: Source, warnings: Problem[]): unknown {
  const clean = (value: unknown, path: DataPath): unknown => {
    if (path.length === 1 && path[0] === "overrides") return value;
    if (Array.isArray(value)) {
      const items = value.map((item, index) => clean(item, [...path, index]))
        .filter((item) => item !== undefined);
      // An empty list is a choice, and a list of blanks is none.
      return items.length === 0 && value.length > 0 && path[0] === "profiles" ? undefined : items;
    }
    if (isRecord(value)) {
      const entries = Object.entries(value).map((
        [key, item],
      ) => [key, clean(item, [...path, key])]);
      return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
    }
    if (typeof value !== "string" || !isUnfilled(value)) return value;
    if (!/^\W*TODO\(/.test(value)) {
      const message = `"${path.join(".")}" holds "TODO(", so it counts as unset`;
      const hint = "Fill it in, or put that part in quotes if it is meant as text";
      warnings.push(problemAt(source, path, message, hint, "warning"));
    }
    return undefined;
  };
  return isRecord(source.data) ? clean(source.data, []) : source.data;
}

function isUnfilled(value: string): boolean {
  return value.includes("TODO(") && value.replace(LITERAL, "").includes("TODO(");
}
