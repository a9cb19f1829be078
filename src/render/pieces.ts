import type { Entry } from "../manifest/manifest.ts";
import { canonicalJson, type Data, isRecord } from "../platform/data.ts";
import { toPointer } from "../platform/json_edit.ts";
import type { Artifact } from "./artifacts.ts";
import type { RenderedComponent } from "./components.ts";
import { fingerprint, shortHash } from "./fingerprint.ts";

/** The unit that stone owns: a file, a block, an `item` of a JSON list or a JSON `value`. */
export interface Part {
  /** The component. */
  id: string;
  type: "file" | "block" | "item" | "value";
  fingerprint: string;
  /** A block's name or a JSON pointer; `-` for a file. */
  place: string;
  path: string;
  /** From a render that was cut off: it may or may not have been written. */
  pending?: boolean;
}

/** A part that the config asks for. */
export interface Piece extends Part {
  content: string;
  artifact: Artifact;
}

/** The component's pieces. Where `entry` is of the same text, its fingerprints spare a parse. */
export function piecesOf(
  { definition: { id }, artifacts, hash }: RenderedComponent,
  entry?: Entry,
): Piece[] {
  const known = entry?.hash === hash ? partsOf(entry).filter((part) => !isOldPart(part)) : [];
  return artifacts.flatMap((artifact): Piece[] => {
    const { path, content } = artifact;
    if (artifact.type === "json") {
      return leaves(artifact.fragment, []).map(({ type, place, value }) => ({
        id,
        type,
        place,
        path,
        artifact,
        fingerprint: jsonFingerprint(value),
        content: JSON.stringify(value),
      }));
    }
    const place = artifact.type === "block" ? artifact.name : "-";
    return [{
      id,
      type: artifact.type,
      place,
      path,
      artifact,
      content,
      fingerprint: known.find((part) => part.path === path && part.place === place)?.fingerprint ??
        fingerprint(path, content),
    }];
  });
}

/** The same as the Python Cornerstone's mark for a merged item. */
export function jsonFingerprint(value: unknown): string {
  return shortHash(canonicalJson(value));
}

/** A line of an entry's `parts`. The path is last because it may hold spaces. */
export function formatPart({ type, fingerprint, place, path }: Part): string {
  return `${type} ${fingerprint} ${place.replaceAll("%", "%25").replaceAll(" ", "%20")} ${path}`;
}

/** Undefined for a line that this version does not know, which then owns nothing. */
export function parsePart(id: string, line: string): Part | undefined {
  const match = /^(file|block|item|value) ([0-9a-f]+) (\S+) (.+)$/.exec(line);
  if (!match) return undefined;
  const place = match[3].replaceAll("%20", " ").replaceAll("%25", "%");
  return { id, type: match[1] as Part["type"], fingerprint: match[2], place, path: match[4] };
}

export function partsOf({ id, parts = [] }: Entry): Part[] {
  return parts.flatMap((line) => parsePart(id, line) ?? []);
}

/** True for a file or a block with a fingerprint of release 2.0.0. */
export function isOldPart({ type, fingerprint }: Part): boolean {
  return (type === "file" || type === "block") && fingerprint.length === 16;
}

interface Leaf {
  type: "item" | "value";
  place: string;
  value: unknown;
}

function leaves(data: Data, above: string[]): Leaf[] {
  return Object.entries(data).flatMap(([key, value]): Leaf[] => {
    const path = [...above, key];
    if (isRecord(value)) return leaves(value, path);
    const place = toPointer(path);
    return Array.isArray(value)
      ? value.map((item) => ({ type: "item", place, value: item }))
      : [{ type: "value", place, value }];
  });
}
