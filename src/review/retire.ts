// Removes a component, and brings one back.
import { editedConfigText } from "../config/edit.ts";
import { CONFIG_PATH, workTreeFiles } from "../config/layout.ts";
import { loadProject } from "../config/project.ts";
import { selectComponents } from "../config/selection.ts";
import { type Entry, isAdopted, readManifest, reviewDate } from "../manifest/manifest.ts";
import { removeAdopted, restoreAdopted } from "../manifest/removal.ts";
import type { ReviewRecord } from "../manifest/reviews.ts";
import { editManifest } from "../manifest/write.ts";
import { sameData, setAt } from "../platform/data.ts";
import { StoneError, usageError } from "../platform/errors.ts";
import { withLock } from "../platform/lock.ts";
import { closest } from "../platform/suggest.ts";
import { sortedUnique } from "../platform/text.ts";
import { renderRepo } from "../render/render.ts";
import {
  type Archive,
  archivePath,
  readArchive,
  removeArchive,
  setArchiveAside,
  writeArchive,
} from "./archive.ts";
import { stoneCommand } from "./commands.ts";

/** Removes a component so that no render brings it back. Returns the paths that changed. */
export function retire(root: string, entry: Entry, record: ReviewRecord): string[] {
  return withLock(root, () => {
    if (!isAdopted(entry)) refuseDrift(root, entry.id, configWith(root, entry.id, "off"));
    setArchiveAside(root, entry.id);
    const before = loadProject(root).config.components[entry.id];
    return carryOut(root, { entry, record, switch: before, pending: true });
  });
}

/** Finishes a removal that was cut short. Returns the paths that changed. */
export function finishRetiring(root: string, archive: Archive): string[] {
  return withLock(root, () => {
    // Part of the text may be gone. With all of it back, the removal starts from a known state.
    if (archive.removal) restoreAdopted(root, archive.removal);
    return carryOut(root, archive);
  });
}

/** Undoes a removal. Returns the entry and the paths that changed. */
export function restore(
  root: string,
  id: string,
  record: ReviewRecord,
): { entry: Entry; changed: string[] } {
  return withLock(root, () => {
    const archive = readArchive(root, id);
    if (!archive) throw notRetiredError(root, id);
    const configText = isAdopted(archive.entry) ? undefined : configWith(root, id, archive.switch);
    if (configText !== undefined) refuseDrift(root, id, configText);
    if (archive.removal) restoreAdopted(root, archive.removal);
    const reviews = [...archive.entry.reviews ?? [], archive.record, record];
    const history = { review_by: reviewDate(record.date), reviews };
    const changed = configText === undefined ? archive.entry.files : render(root, id, configText);
    const entry = recordRestored(root, archive.entry, history);
    removeArchive(root, id);
    return { entry, changed: sortedUnique([...changed, archivePath(id)]) };
  });
}

/** Refuses while a render would lose an edit, so that a review never half happens. */
export function refuseDrift(root: string, id: string, configText?: string): void {
  const [drift] = renderRepo(root, { configText, dryRun: true }).drift;
  if (!drift) return;
  throw usageError(
    `Cannot apply the review of "${id}": "${drift.path}" has an edit that stone did not make`,
    `Run \`${stoneCommand("render", "--keep", drift.ids[0])}\` or \`${
      stoneCommand("render", "--discard", drift.ids[0])
    }\` first`,
  );
}

function carryOut(root: string, archive: Archive): string[] {
  const { entry, record } = archive;
  let changed = entry.files;
  if (isAdopted(entry)) {
    removeAdopted(
      root,
      entry,
      (removal) => writeArchive(root, Object.assign(archive, { removal })),
    );
  } else {
    writeArchive(root, archive);
    changed = render(root, entry.id, configWith(root, entry.id, "off"));
  }
  editManifest(root, (manifest) => {
    const retired = { id: entry.id, ...record };
    manifest.components = manifest.components.filter(({ id }) => id !== entry.id);
    manifest.retired = [
      ...(manifest.retired ?? []).filter((old) => !sameData(old, retired)),
      retired,
    ];
  });
  writeArchive(root, { ...archive, pending: undefined });
  return sortedUnique([...changed, archivePath(entry.id)]);
}

function render(root: string, id: string, configText: string): string[] {
  refuseDrift(root, id, configText);
  return renderRepo(root, { configText }).changes.map(({ path }) => path);
}

function recordRestored(root: string, old: Entry, history: Partial<Entry>): Entry {
  let restored = old;
  editManifest(root, (manifest) => {
    const present = manifest.components.find(({ id }) => id === old.id);
    if (!present && !isAdopted(old)) throw notRenderedError(root, old);
    restored = { ...old, ...present, owner: old.owner, added: old.added, ...history };
    manifest.components = [...manifest.components.filter((entry) => entry !== present), restored];
    const others = manifest.retired?.filter(({ id }) => id !== old.id);
    manifest.retired = others?.length ? others : undefined;
  });
  return restored;
}

function configWith(root: string, id: string, state: string | undefined): string {
  return editedConfigText(
    workTreeFiles(root).read(CONFIG_PATH)!,
    (draft) => setAt(draft, ["components", id], state),
  );
}

function notRenderedError(root: string, { id, defined_in }: Entry): Error {
  const project = loadProject(root);
  const isDefined = project.catalogue.some((definition) => definition.id === id);
  const isWanted = selectComponents(project).leftOut.some((definition) => definition.id === id);
  return new StoneError(`Cannot restore "${id}": the config no longer renders it`, {
    hint: !isDefined
      ? `Bring back its definition${defined_in ? ` in ${defined_in}` : ""}, then restore it again`
      : isWanted
      ? "Set what `stone render` says that it needs, then restore it again"
      : `Add a profile that uses it to ${CONFIG_PATH}, then restore it again`,
  });
}

function notRetiredError(root: string, id: string): Error {
  const ids = (readManifest(root).retired ?? []).map((record) => record.id);
  const near = closest(id, ids);
  if (near === id) {
    return new StoneError(`Cannot restore "${id}": "${archivePath(id)}" is missing`, {
      hint: "Bring that file back from git",
    });
  }
  return new StoneError(`Cannot restore "${id}": no review has removed it`, {
    hint: near ? `Did you mean "${near}"?` : "`stone review` lists what was removed",
  });
}
