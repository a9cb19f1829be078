// The fingerprints of release 2.0.0 ignore all white space, so one that fits does not prove that a
// text is unedited. The entry's hash does.
import type { RepoFiles } from "../core/layout.ts";
import type { Entry } from "../manifest/manifest.ts";
import { findBlock, markersFor } from "../markdown/blocks.ts";
import { hashFiles } from "../platform/hash.ts";
import { sortedUnique } from "../platform/text.ts";
import { isWorkflow, SHIPPED_PINS, withPins } from "./action_pins.ts";
import type { RenderedComponent } from "./components.ts";
import { fingerprint, shortHash } from "./fingerprint.ts";
import { formatPart, isOldPart, type Part, partsOf, type Piece } from "./pieces.ts";

/**
 * An entry's parts. Old ones get today's fingerprints if their text is, to the byte, what was
 * written, moved pins aside. Otherwise they fit no text, and what differs from today's render is
 * drift.
 */
export function migratedParts(
  files: RepoFiles,
  entry: Entry,
  component: RenderedComponent | undefined,
): Part[] {
  const parts = partsOf(entry);
  if (!parts.some(isOldPart) || entry.hash === component?.hash) return parts;
  const artifacts = component?.artifacts ?? [];
  const found = parts.filter(isOldPart).map((part) => ({
    ...part,
    content: textOf(files, part) ?? artifacts.find(({ path }) => path === part.path)?.content ?? "",
  }));
  const settings = artifacts.filter(({ type }) => type === "json");
  const unbumped = found.map((part) =>
    isWorkflow(part.path) ? { ...part, content: withPins(part.content, SHIPPED_PINS) } : part
  );
  const written = [found, unbumped].find((texts) =>
    [texts, texts.toReversed()].some((order) => hashFiles([...order, ...settings]) === entry.hash)
  );
  if (!written) return parts;
  return [
    ...parts.filter((part) => !isOldPart(part)),
    ...written.map(({ content, ...part }) => ({
      ...part,
      fingerprint: fingerprint(part.path, content),
    })),
  ];
}

/** The `parts` that release 2.0.0 would have stored for these pieces. */
export function oldPartLines(pieces: readonly Piece[]): string[] {
  return sortedUnique(pieces.map((piece) =>
    formatPart(
      piece.artifact.type === "json"
        ? piece
        : { ...piece, fingerprint: oldFingerprint(piece.path, piece.content) },
    )
  ));
}

/** What release 2.0.0 stored for a text. It must never change. */
export function oldFingerprint(path: string, text: string): string {
  return shortHash(normalize(path, text));
}

function textOf(files: RepoFiles, { type, path, place }: Part): string | undefined {
  const text = files.read(path);
  if (text === undefined || type === "file") return text;
  return findBlock(text, markersFor(path, place), path)?.content;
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
