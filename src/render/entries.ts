import { type Entry, reviewDate } from "../manifest/manifest.ts";
import { modelsTested, type ResultFile } from "../manifest/result_files.ts";
import { sameData } from "../platform/data.ts";
import { sortedUnique } from "../platform/text.ts";
import type { RenderedComponent } from "./components.ts";
import { oldPartLines } from "./old_fingerprints.ts";
import { formatPart, isOldPart, partsOf, type Piece } from "./pieces.ts";

export interface EntryFacts {
  owner: string;
  today: string;
  results: readonly ResultFile[];
  /** The paths that this render writes. */
  written: ReadonlySet<string>;
  /** Whether old fingerprints give way. They are never the only reason for a render. */
  migrates: boolean;
}

/** The manifest entry of a rendered component. An old entry keeps its owner, dates and other keys. */
export function renderedEntry(
  { definition, artifacts, hash }: RenderedComponent,
  owned: readonly Piece[],
  old: Entry | undefined,
  facts: EntryFacts,
): Entry {
  const { id, kind, purpose, principle, source } = definition;
  const added = old?.added || facts.today;
  const fresh: Entry = {
    id,
    kind,
    purpose,
    principle,
    source,
    owner: old?.owner?.trim() ? old.owner : facts.owner,
    eval: definition.eval,
    models_tested: modelsTested(facts.results, id),
    added,
    review_by: old?.review_by || reviewDate(added, facts.today),
    why_not_a_check: definition.why_not_a_check ?? old?.why_not_a_check,
    files: sortedUnique(artifacts.map(({ path }) => path)),
    hash,
    defined_in: definition.definedIn,
    parts: artifacts.length > 0 ? sortedUnique(owned.map(formatPart)) : undefined,
  };
  // A formatter that rewrote the component's source changed nothing that was generated from it.
  const isOld = old !== undefined && partsOf(old).some(isOldPart);
  const same = fresh.parts &&
    sameData(isOld ? oldPartLines(owned) : fresh.parts, sortedUnique(old?.parts ?? [])) &&
    !fresh.files.some((path) => facts.written.has(path));
  const parts = same && !facts.migrates ? old?.parts : fresh.parts;
  return { ...fresh, ...old, ...fresh, parts, hash: same && old?.hash || hash };
}

/** An entry of the repo's own passes through, apart from an empty owner and its tested models. */
export function passedEntry(old: Entry, facts: EntryFacts): Entry {
  return {
    ...old,
    owner: old.owner?.trim() ? old.owner : facts.owner,
    models_tested: modelsTested(facts.results, old.id),
  };
}
