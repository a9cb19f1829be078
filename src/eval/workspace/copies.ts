// A baseline that still loads a copy of the component measures nothing.
import { join } from "node:path";
import { type Kind, kindRow } from "../../core/kinds.ts";
import type { Adapter } from "../../harness/adapters.ts";
import { isText, type LoadedItem } from "../../harness/load_map/item.ts";
import { loadMaps } from "../../harness/load_map/load_map.ts";
import type { Entry } from "../../manifest/manifest.ts";
import { sectionLocator } from "../../manifest/section_locator.ts";
import { splitFrontMatter } from "../../markdown/front_matter.ts";
import { sectionText, splitSections } from "../../markdown/sections.ts";
import { readText } from "../../platform/files.ts";
import { realPath } from "../../platform/paths.ts";
import { MIN_RUNS, OVERLAP, shareIn, wordRuns, wordsOf } from "../../platform/word_runs.ts";
import { NotSwitchable } from "../arms.ts";
import { changeAdopted } from "./adopted.ts";

/** The share of a copy that must be the component's text, so that little else goes with it. */
const PURITY = 0.9;
const HEADING_LEVELS = [1, 2, 3, 4, 5, 6];
/** Ends the search where a cut leaves a copy in place. */
const MAX_COPIES = 1000;

export interface Original {
  id: string;
  text: string;
  /** The files that hold a wording in its place, which may well repeat most of it. */
  rewordedIn?: readonly string[];
}

/**
 * Takes out each section or file that repeats a component which is off, wherever one of `readers`
 * loads it, and returns a sentence for each. Refuses a copy that is mixed with other text. A
 * component that one of `kept` repeats is passed over: the design sets those two apart itself.
 */
export function removeCopies(
  workspace: string,
  readers: readonly Adapter[],
  gone: readonly Original[],
  kept: readonly Original[],
): string[] {
  const originals = gone.map(fingerprintOf)
    .filter((original) => !kept.some(({ text }) => repeats(text, original)));
  const notes: string[] = [];
  // A file that goes can bring another into use, so the map is made anew after each.
  while (originals.length > 0) {
    const [found] = copiesIn(workspace, readers, originals);
    if (!found) break;
    const { original: { id }, reader, item: { path }, copy } = found;
    const note = `${reader} also loads a copy of ${id} from ${path}`;
    if (!copy || notes.length > MAX_COPIES) {
      throw new NotSwitchable(
        id,
        `${note.replace(id, "it")}, among other text`,
        "Delete one of the two, or give the copy a heading of its own",
      );
    }
    changeAdopted(workspace, [{ entry: copy }]);
    notes.push(`${note}, so trials without it lack that copy too`);
  }
  return notes;
}

interface Fingerprint extends Omit<Original, "text"> {
  words: string;
  runs: Set<string>;
}

function fingerprintOf({ text, ...rest }: Original): Fingerprint {
  const { body } = splitFrontMatter(text);
  return { ...rest, words: wordsOf(body).join(" "), runs: wordRuns(body) };
}

/** A short text has to be equal, title and all. */
function repeats(text: string, { words, runs }: Fingerprint): boolean {
  if (runs.size >= MIN_RUNS) return shareIn(runs, wordRuns(text)) >= OVERLAP;
  return words !== "" && wordsOf(text).join(" ") === words;
}

function isPureCopy(text: string, original: Fingerprint): boolean {
  return repeats(text, original) &&
    (original.runs.size < MIN_RUNS || shareIn(wordRuns(text), original.runs) >= PURITY);
}

function* copiesIn(
  workspace: string,
  readers: readonly Adapter[],
  originals: readonly Fingerprint[],
): Generator<{ original: Fingerprint; reader: string; item: LoadedItem; copy?: Entry }> {
  for (const { name: reader, items } of loadMaps(workspace, readers)) {
    for (const item of items) {
      if (item.when === "never" || !(isText(item) || kindRow(item.kind).context)) continue;
      const text = readText(join(workspace, item.path), item.path) ?? "";
      const runs = wordRuns(`\n#\n${text.slice(0, item.cutAt)}`);
      const words = wordsOf(text.slice(0, item.cutAt)).join(" ");
      const real = (path: string): string => realPath(join(workspace, path));
      for (const original of originals) {
        if (original.rewordedIn?.some((path) => real(path) === real(item.path))) continue;
        const isShort = original.runs.size < MIN_RUNS;
        if (isShort ? !words.includes(original.words) : shareIn(original.runs, runs) < OVERLAP) {
          continue;
        }
        const copy = copyIn(item, text, original);
        if (copy || !isShort) yield { original, reader, item, copy };
      }
    }
  }
}

/** The section, or else the whole file, that is nothing but the original. */
function copyIn(item: LoadedItem, text: string, original: Fingerprint): Entry | undefined {
  const entry = { id: original.id, source: "repo" as const, models_tested: [], files: [item.path] };
  if (!isText(item) && isPureCopy(splitFrontMatter(text).body, original)) {
    return { ...entry, kind: item.kind as Kind };
  }
  for (const depth of HEADING_LEVELS) {
    const section = splitSections(text, depth)
      .find((found) => isPureCopy(sectionText(text, found), original));
    if (section) {
      return {
        ...entry,
        kind: "rule",
        locator: sectionLocator(text, section, depth),
      };
    }
  }
  return isPureCopy(splitFrontMatter(text).body, original) ? { ...entry, kind: "rule" } : undefined;
}
