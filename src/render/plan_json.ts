// Plans stone's entries in a shared JSON file. Pure.
import { type Data, groupBy, setAt, valueAt } from "../platform/data.ts";
import { fromPointer } from "../platform/json_edit.ts";
import { type FileInput, type FileOutcome } from "./file_plan.ts";
import { jsonFingerprint, type Part, type Piece } from "./pieces.ts";
import { SettingsFile } from "./settings_file.ts";

export function planJson(input: FileInput): FileOutcome {
  const file = new SettingsFile(input.path, input.text, input.shared);
  const notices: string[] = [];
  const owned: Piece[] = [];
  const undecided = new Set<string>();
  for (const [id, parts] of groupBy([...input.recorded, ...input.wanted], (part) => part.id)) {
    if (!settleEdits(input, file, id, parts)) undecided.add(id);
  }
  const isWanted = (part: Part): boolean => input.wanted.some((piece) => samePart(piece, part));
  const stale = input.recorded.filter((part) => !isWanted(part));
  for (const part of stale.filter(({ type }) => type === "item")) {
    file.removeItem(part.place, (item) => jsonFingerprint(item) === part.fingerprint);
  }
  const staleValues = stale.filter((part) => part.type === "value" && isPresent(file, part));
  // In a file that stone made and a person then added to, a value such as a version is theirs too.
  if (
    input.wanted.length > 0 || !file.shared.created ||
    file.leafCount() <= new Set(staleValues.map(({ place }) => place)).size
  ) {
    for (const part of staleValues) file.removeValue(part.place);
  }
  for (const piece of input.wanted.filter(({ id }) => !undecided.has(id))) {
    const ours = [...input.recorded, ...owned].some((part) => samePart(part, piece));
    if (isPresent(file, piece)) {
      if (ours || piece.type === "item") owned.push(piece);
    } else if (piece.type === "value" && file.at(piece.place) !== undefined) {
      notices.push(
        `${input.path} keeps your value at ${piece.place}; ${piece.id} expects ${piece.content}`,
      );
    } else {
      file.add(piece.type === "item" ? "item" : "value", piece.place, JSON.parse(piece.content));
      owned.push(piece);
    }
  }
  return { ...file.finish(input.wanted.length > 0), owned, notices };
}

/** Reports the component's list items that a person changed or deleted. False while undecided. */
function settleEdits(input: FileInput, file: SettingsFile, id: string, parts: Part[]): boolean {
  if (input.text === undefined) return true;
  const wanted = input.wanted.filter((piece) => piece.id === id);
  const recorded = input.recorded.filter((part) => part.id === id && part.type === "item");
  const known = new Set([...input.recorded, ...input.wanted].map(({ fingerprint }) => fingerprint));
  const marker = input.markerOf(id);
  const isEdited = (item: unknown): boolean =>
    marker !== undefined && !known.has(jsonFingerprint(item)) &&
    JSON.stringify(item).includes(JSON.stringify(marker).slice(1, -1));
  const lost = recorded.filter((part) => !isPresent(file, part));
  const places = [...new Set(lost.map(({ place }) => place))].filter((place) =>
    file.items(place).some(isEdited)
  );
  const cutOff = input.recorded.some(({ pending }) => pending);
  const deleted = !cutOff && lost.some((part) => wanted.some((piece) => samePart(piece, part)));
  if (places.length === 0 && !deleted) return true;

  const generated: Data = {};
  const found: Data = {};
  for (const piece of wanted) put(generated, piece, JSON.parse(piece.content));
  for (const piece of wanted.filter((part) => part.type === "value" || isPresent(file, part))) {
    put(found, piece, JSON.parse(piece.content));
  }
  for (const place of places) {
    for (const item of file.items(place).filter(isEdited)) {
      put(found, { type: "item", place }, item);
    }
  }
  const show = (data: Data): string => `${JSON.stringify(data, null, 2)}\n`;
  const settled = input.report({
    ids: [id],
    path: parts[0].path,
    cause: "edited",
    generated: wanted.length > 0 ? show(generated) : "",
    found: show(found),
    overrides: wanted.length > 0 ? [[id, wanted[0].path, show(found)]] : [],
  });
  if (settled === "discard") { for (const place of places) file.removeItem(place, isEdited); }
  return settled === "discard";
}

function put(data: Data, { type, place }: Pick<Part, "type" | "place">, value: unknown): void {
  const path = fromPointer(place);
  setAt(
    data,
    path,
    type === "item" ? [...(valueAt(data, path) as unknown[] | undefined) ?? [], value] : value,
  );
}

function isPresent(file: SettingsFile, { type, place, fingerprint }: Part): boolean {
  const values = type === "item" ? file.items(place) : [file.at(place)];
  return values.some((value) => value !== undefined && jsonFingerprint(value) === fingerprint);
}

function samePart(a: Part, b: Part): boolean {
  return a.type === b.type && a.place === b.place && a.fingerprint === b.fingerprint;
}
