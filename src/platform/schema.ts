import { type DataPath, isRecord, valueAt } from "./data.ts";
import { hasErrors, type Problem, StoneError } from "./errors.ts";
import { closest, suggestion } from "./suggest.ts";
import * as v from "./valibot.ts";
import type { Source } from "./yaml.ts";

type Issue = v.BaseIssue<unknown>;

/** The issues for which the schema has no words of its own. */
const unworded = new WeakSet<Issue>();

export interface Validated<T> {
  /** Undefined if any problem is an error. */
  value: T | undefined;
  problems: Problem[];
}

/**
 * Checks data against a schema and reports every fault with its line. A bare number or boolean
 * where text is wanted reads as it was spelt, and so does a quoted number where one is wanted. An
 * empty value counts as absent. An unknown key is an error in a `strictObject`; in a `looseObject`
 * it is kept, with a warning if it is near a known key; an `objectWithRest` takes any.
 */
export function validate<S extends v.GenericSchema>(
  schema: S,
  source: Source,
): Validated<v.InferOutput<S>> {
  const problems: Problem[] = [];
  const data = source.exact ? source.data : prepare(schema, source.data, [], source, problems);
  const result = v.safeParse(schema, data, { message: markUnworded });
  for (const issue of result.issues ?? []) problems.push(...describe(issue, [], source));
  problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return { value: result.success && !hasErrors(problems) ? result.output : undefined, problems };
}

/** Like `validate`, but errors throw, and warnings go into `warnings`. */
export function parseWith<S extends v.GenericSchema>(
  schema: S,
  source: Source,
  warnings: Problem[] = [],
): v.InferOutput<S> {
  const { value, problems } = validate(schema, source);
  if (hasErrors(problems)) throw new StoneError(`Cannot read "${source.label}"`, { problems });
  warnings.push(...problems);
  return value;
}

/** A problem at a place in a parsed file. */
export function problemAt(
  source: Source,
  path: DataPath,
  message: string,
  hint?: string,
  level: Problem["level"] = "error",
): Problem {
  return { level, path: source.label, line: source.lineOf(path), message, hint };
}

/** The parts of a schema that `prepare` walks. */
interface Shape {
  type: string;
  wrapped?: Shape;
  entries?: Record<string, Shape>;
  item?: Shape;
  value?: Shape;
  key?: unknown;
  options?: readonly unknown[];
}

function prepare(
  shape: Shape,
  data: unknown,
  path: DataPath,
  source: Source,
  problems: Problem[],
): unknown {
  const inner = (next: Shape, value: unknown, step: string | number): unknown =>
    typeof value === (next.wrapped ?? next).type && typeof value !== "object"
      ? value
      : prepare(next, value, [...path, step], source, problems);
  if (shape.wrapped) return prepare(shape.wrapped, data, path, source, problems);
  if (shape.type === "union" || shape.type === "variant") {
    const option = chooseOption(shape, data);
    return option ? prepare(option, data, path, source, problems) : data;
  }
  if (Array.isArray(data)) {
    if (shape.entries || shape.type === "record") {
      problems.push(problemAt(source, path, `${nameOf(path)} must be a map, not a list`));
    }
    return shape.item ? data.map((item, index) => inner(shape.item!, item, index)) : data;
  }
  if (!isRecord(data)) return coerce(shape, data, path, source);
  if (!shape.entries && !shape.value) return data;
  const { entries = {} } = shape;
  const result: [string, unknown][] = [];
  for (const [key, value] of Object.entries(data)) {
    const next = shape.value ?? (Object.hasOwn(entries, key) ? entries[key] : undefined);
    if (next) {
      if (value !== null || next.type === "unknown") result.push([key, inner(next, value, key)]);
      continue;
    }
    const known = Object.keys(entries);
    const strict = shape.type === "strict_object";
    if (strict || (shape.type !== "object_with_rest" && closest(key, known))) {
      const at = [...path, key];
      problems.push(
        problemAt(
          source,
          at,
          `Unknown key ${nameOf(at)}`,
          suggestion(key, known),
          strict ? "error" : "warning",
        ),
      );
    }
    if (!strict) result.push([key, value]);
  }
  return Object.fromEntries(result);
}

function chooseOption({ type, key, options = [] }: Shape, data: unknown): Shape | undefined {
  const shapes = options as readonly Shape[];
  if (type === "variant") {
    const name = String(key);
    return shapes.find(({ entries }) =>
      entries && v.is(entries[name] as v.GenericSchema, valueAt(data, [name]))
    );
  }
  if (Array.isArray(data)) return shapes.find((shape) => shape.item);
  if (isRecord(data)) return shapes.find((shape) => shape.entries || shape.value);
  return shapes.find((shape) => typeof data === shape.type) ??
    shapes.find((shape) => !shape.item && !shape.entries && !shape.value);
}

function coerce(shape: Shape, data: unknown, path: DataPath, source: Source): unknown {
  if (data === null || data === undefined || typeof data === shape.type) return data;
  const spelt = typeof data === "string" ? data : source.spellingOf(path) ?? String(data);
  const word = spelt.trim().toLowerCase();
  switch (shape.type) {
    case "string":
      return spelt;
    case "number":
      return /^-?\d+(?:\.\d+)?$/.test(word) ? Number(word) : data;
    case "boolean":
      return /^(?:true|yes|on)$/.test(word) || (/^(?:false|no|off)$/.test(word) ? false : data);
    case "picklist":
      return shape.options?.find((option) => String(option).toLowerCase() === word) ?? data;
    default:
      return data;
  }
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  Array: "a list",
  Object: "a map",
};

/** The library asks for a message only where the schema gives none. */
function markUnworded(issue: Issue): string {
  unworded.add(issue);
  return issue.message;
}

function describe(issue: Issue, parent: DataPath, source: Source): Problem[] {
  const path = [...parent, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  const deeper = issue.issues?.filter((inner) => inner.path || inner.kind === "validation") ?? [];
  if (deeper.length > 0) return deeper.flatMap((inner) => describe(inner, path, source));
  const name = nameOf(path);
  const problem = (
    message: string,
    hint?: string,
  ): Problem[] => [problemAt(source, path, message, hint)];
  if (issue.input === undefined || issue.input === null) {
    return path.length === 0
      ? problem("The file is empty", "Restore its content, or delete it")
      : problem(`${name} is missing or empty`, "Give it a value");
  }
  if (!unworded.has(issue)) return problem(`${name} ${issue.message}`);
  const choices = [...issue.expected?.matchAll(/"([^"]*)"/g) ?? []].map((match) => match[1]);
  if (issue.kind === "schema" && choices.length > 0) {
    return problem(`${name} cannot be ${issue.received}`, suggestion(String(issue.input), choices));
  }
  if (issue.kind !== "schema") {
    const wanted = issue.expected ? `expected ${issue.expected} but ` : "";
    return problem(`${name} is not valid: ${wanted}received ${issue.received}`);
  }
  const expected = (issue.expected ?? "").replace(/[()]/g, "").split(" | ").map((type) =>
    TYPE_NAMES[type] ?? type
  );
  return problem(
    `${name} must be ${[...new Set(expected)].join(" or ")}, not ${
      TYPE_NAMES[issue.received] ?? issue.received
    }`,
  );
}

function nameOf(path: DataPath): string {
  if (path.length === 0) return "The file";
  const steps = path.map((step) => typeof step === "number" ? `[${step}]` : `.${step}`);
  return `"${steps.join("").replace(/^\./, "")}"`;
}
