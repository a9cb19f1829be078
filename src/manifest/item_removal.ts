// Cuts a list's item or a map's entry out of a settings file's text, and puts it back.
import { stringify as toToml } from "smol-toml";
import { type Data, sameData, setAt, valueAt } from "../platform/data.ts";
import { fileError, StoneError } from "../platform/errors.ts";
import { fromPointer, insertJson, jsonSource, removeJson } from "../platform/json_edit.ts";
import { isToml, parseSettings } from "../platform/settings_text.ts";
import { lineEndOf, toLf, withLineEndsOf } from "../platform/text.ts";
import { removeToml } from "../platform/toml_edit.ts";
import { locateIn } from "./adopted.ts";
import type { Locator } from "./manifest.ts";
import { exactUndo, type RemovedPiece, undoExactly } from "./removed_piece.ts";

interface RemovedItem extends RemovedPiece {
  /** The JSON pointer of the map that held it. A list's is in the locator. */
  map?: string;
  /** Its text as it was written, with its comments: a JSON value, or TOML tables. */
  source?: string;
}

/** The text without the item, and what to archive; undefined if it is not there. */
export function cutItem(
  path: string,
  text: string,
  locator: Locator,
): { after: string; piece: RemovedItem } | undefined {
  const found = locateIn(text, path, locator);
  if (found?.type !== "item") return undefined;
  const keys = [...fromPointer(found.pointer), found.index];
  const { after, source } = isToml(path)
    ? cutToml(path, text, keys.map(String))
    : cutJson(path, text, keys);
  const map = locator.key === undefined ? undefined : found.pointer;
  const exact = exactUndo(text, after);
  return { after, piece: { path, locator, text: found.content, map, source, exact } };
}

/** The text with the item back in it, or the same text if it is there. */
export function restoreItem(current: string, piece: RemovedItem): string {
  const { path, locator, text } = piece;
  const undone = undoExactly(current, piece);
  if (undone !== undefined) return undone;
  const present = locateIn(current, path, locator);
  if (present?.content.trim() === text.trim()) return current;
  if (present && locator.key !== undefined) {
    throw new StoneError(
      `Cannot restore "${locator.key}": "${path}" has another entry of that name`,
      {
        hint: "Rename or remove that entry",
      },
    );
  }
  const container = fromPointer(piece.map ?? locator.list ?? "");
  return isToml(path)
    ? withTables(current, [...container, locator.key!], piece)
    : withValue(current.trim() === "" ? "{}\n" : current, container, piece);
}

function cutJson(
  path: string,
  text: string,
  keys: (string | number)[],
): { after: string; source: string } {
  let after = removeJson(text, keys);
  // Of two equal names the last counts, so an earlier one would come to life.
  const isNamed = typeof keys.at(-1) === "string";
  while (isNamed && valueAt(parseSettings(after, path).data, keys) !== undefined) {
    after = removeJson(after, keys);
  }
  return { after, source: toLf(jsonSource(text, keys)) };
}

function cutToml(path: string, text: string, keys: string[]): { after: string; source?: string } {
  const { after, tables } = removeToml(text, keys);
  const left = dataOf(after, path);
  const wanted = dataOf(text, path)!;
  const isGone = left !== undefined && valueAt(left, keys) === undefined;
  // This also drops a map that the cut leaves empty, which TOML may or may not still have.
  for (const data of [left ?? {}, wanted]) setAt(data, keys, undefined);
  if (isGone && sameData(left, wanted)) return { after, source: tables && toLf(tables) };
  throw fileError(
    path,
    undefined,
    `Cutting "${keys.at(-1)}" would change the other settings`,
    `Write it as a table of its own, [${keys.join(".")}]`,
  );
}

function withTables(current: string, keys: string[], { path, text, source }: RemovedItem): string {
  const wanted: Data = {};
  setAt(wanted, keys, JSON.parse(text));
  const tables = withLineEndsOf(current, `${source ?? toToml(wanted).trim()}\n`);
  const ends = /(?:\r?\n){0,2}$/.exec(current)![0].split("\n").length - 1;
  const after = current + lineEndOf(current).repeat(current === "" ? 0 : 2 - ends) + tables;
  if (dataOf(after, path)) return after;
  const map = keys.slice(0, -1).join(".");
  throw new StoneError(
    `Cannot restore "${keys.at(-1)}": "${map}" in "${path}" is an inline table`,
    {
      hint: `Write it as [${map}] with a line for each entry, then restore again`,
    },
  );
}

function withValue(current: string, container: string[], piece: RemovedItem): string {
  const { path, locator: { key }, text, source } = piece;
  const { data } = parseSettings(current, path);
  const depth = container.findIndex((_, index) =>
    valueAt(data, container.slice(0, index + 1)) === undefined
  );
  // A mark stands in for the value, so that its own text can take that place.
  const mark = crypto.randomUUID();
  const value = source === undefined ? JSON.parse(text) : mark;
  const nested = container.slice(depth + 1).reduceRight<unknown>(
    (inner, name) => ({ [name]: inner }),
    key === undefined ? [value] : { [key]: value },
  );
  const after = depth < 0
    ? insertJson(current, container, key, value)
    : insertJson(current, container.slice(0, depth), container[depth], nested);
  return after.replace(`"${mark}"`, () => withLineEndsOf(current, source!));
}

/** Undefined for text that does not parse. */
function dataOf(text: string, path: string): Data | undefined {
  try {
    return parseSettings(text, path).data as Data;
  } catch (error) {
    if (error instanceof StoneError) return undefined;
    throw error;
  }
}
