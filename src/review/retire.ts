// Removes a component, and brings one back.
import { editedConfigText } from "../config/edit.ts";
import { loadProject } from "../config/project.ts";
import { selectComponents } from "../config/selection.ts";
import type { FileChange } from "../core/file_change.ts";
import { CONFIG_PATH, workTreeFiles } from "../core/layout.ts";
import { type Entry, isAdopted, readManifest, reviewDate } from "../manifest/manifest.ts";
import {
  planRemoval,
  planRestore,
  type Removal,
  removeAdopted,
  restoreAdopted,
} from "../manifest/removal.ts";
import { modelsTested, readResultFiles } from "../manifest/result_files.ts";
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
  storePath,
  writeArchive,
  writeProvenArchive,
} from "./archive.ts";
import { stoneCommand } from "./commands.ts";
import {
  BEHAVIOUR_HOOK,
  changeEnforced,
  isLastEnforced,
  planEnforced,
  planWithdrawal,
} from "./enforced_file.ts";
import { renumberNamesakes } from "./namesakes.ts";
import {
  componentFile,
  isUntouched,
  removeReplacement,
  type Replacement,
  writeReplacement,
} from "./replacement.ts";
import { refuseSecondId } from "./second_id.ts";

/** Values for the config's `components`. Undefined takes a key out. */
type Switches = Record<string, string | undefined>;

/** A component that goes, and what takes its place. */
export type Retirement = Pick<Archive, "entry" | "replacement" | "enforced">;

/** Removes a component so that no render brings it back. Returns the paths that changed. */
export function retire(
  root: string,
  plan: Retirement & Pick<Archive, "record">,
): string[] {
  return withLock(root, () => {
    const { id } = plan.entry;
    if (needsRender(plan)) {
      refuseDrift(root, id, configWith(root, switchesOf(plan)));
    }
    setArchiveAside(root, id);
    return carryOut(root, {
      ...plan,
      switch: loadProject(root).config.components[id],
      pending: true,
    });
  });
}

/** Finishes a removal that was cut short. Returns the paths that changed. */
export function finishRetiring(root: string, archive: Archive): string[] {
  return withLock(root, () => {
    // Part of the text may be gone. With all of it back, the removal starts from a known state.
    const { entry: { id }, removal } = archive;
    if (removal && isListed(root, id)) restoreAdopted(root, removal, storePath(id));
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
    const { archive, check, configText } = prepareRestore(root, id);
    const { entry: old, removal } = archive;
    if (removal) restoreAdopted(root, removal, storePath(id));
    if (check) removeReplacement(root, check);
    const changed = [
      ...pathsOf(old.id, removal),
      ...check ? [componentFile(check.id)] : [],
      ...changeEnforced(root, withdrawal(root, archive)),
      ...needsRender(archive) ? render(root, id, configText) : [],
    ];
    const entry = recordRestored(root, old, {
      review_by: reviewDate(record.date),
      models_tested: modelsTested(readResultFiles(workTreeFiles(root)), id),
      reviews: [...old.reviews ?? [], archive.record, record],
    });
    removeArchive(root, id);
    return { entry, changed: sortedUnique([...changed, archivePath(id)]) };
  });
}

/** What `retire` would change in the user's files and the generated ones. Writes nothing. */
export function retireChanges(
  root: string,
  plan: Retirement,
): FileChange[] {
  const { entry, replacement, enforced } = plan;
  const configText = configWith(root, switchesOf(plan));
  if (needsRender(plan)) refuseDrift(root, entry.id, configText);
  const changes = [
    ...isAdopted(entry) ? planRemoval(root, entry).changes : [],
    ...!isAdopted(entry) || enforced ? renderRepo(root, { configText, dryRun: true }).changes : [],
    ...enforced ? planEnforced(root, entry.id, enforced) : [],
  ];
  if (!replacement) return changes;
  const path = componentFile(replacement.id);
  return [...changes, { path, action: "create", after: replacement.text }];
}

/** What `restore` would change in the user's files and the generated ones. Writes nothing. */
export function restoreChanges(root: string, id: string): FileChange[] {
  const { archive, check, configText } = prepareRestore(root, id);
  const { removal, enforced } = archive;
  const changes = [
    ...removal ? planRestore(root, removal, storePath(id)) : [],
    ...!removal || enforced ? renderRepo(root, { configText, dryRun: true }).changes : [],
    ...withdrawal(root, archive),
  ];
  return check ? [...changes, { path: componentFile(check.id), action: "remove" }] : changes;
}

/** The archive, the check that goes, and the config to come. Throws where a restore is refused. */
function prepareRestore(
  root: string,
  id: string,
): { archive: Archive; check?: Replacement; configText: string } {
  const archive = readArchive(root, id);
  if (!archive) throw notRetiredError(root, id);
  const { entry, replacement } = archive;
  const check = replacement && isUntouched(root, replacement) ? replacement : undefined;
  const configText = configWith(root, {
    ...!isAdopted(entry) && { [id]: archive.switch },
    ...check && { [check.id]: undefined },
    ...archive.enforced && isLastEnforced(root, id) && { [BEHAVIOUR_HOOK]: undefined },
  });
  if (needsRender(archive)) refuseDrift(root, id, configText);
  refuseSecondId(root, archive);
  return { archive, check, configText };
}

/** Refuses while a render would lose an edit, so that a review never half happens. */
function refuseDrift(root: string, id: string, configText: string): void {
  const [drift] = renderRepo(root, { configText, dryRun: true }).drift;
  if (!drift) return;
  throw usageError(
    `Cannot apply the review of "${id}": "${drift.path}" has an edit that stone did not make`,
    `Run \`${stoneCommand("render", "--keep", drift.ids[0])}\` or \`${
      stoneCommand("render", "--discard", drift.ids[0])
    }\` first`,
  );
}

function needsRender({ entry, replacement, enforced }: Retirement): boolean {
  return !isAdopted(entry) || replacement !== undefined || enforced !== undefined;
}

function switchesOf({ entry, enforced }: Retirement): Switches {
  return {
    ...!isAdopted(entry) && { [entry.id]: "off" },
    ...enforced && { [BEHAVIOUR_HOOK]: "on" },
  };
}

function withdrawal(root: string, { entry, enforced }: Retirement): FileChange[] {
  return enforced ? planWithdrawal(root, entry.id, enforced) : [];
}

function carryOut(root: string, archive: Archive): string[] {
  const { entry, record, replacement, enforced } = archive;
  const changed = [archivePath(entry.id)];
  const switches = switchesOf(archive);
  if (!isAdopted(entry)) {
    writeArchive(root, archive);
  } else if (!archive.removal || isListed(root, entry.id)) {
    removeAdopted(
      root,
      entry,
      (removal, changes) => writeProvenArchive(root, Object.assign(archive, { removal }), changes),
    );
    changed.push(...pathsOf(entry.id, archive.removal));
  }
  if (replacement) {
    writeReplacement(root, replacement);
    changed.push(componentFile(replacement.id));
    if (loadProject(root).config.components["*"] === "off") switches[replacement.id] = "on";
  }
  if (enforced) changed.push(...changeEnforced(root, planEnforced(root, entry.id, enforced)));
  if (needsRender(archive)) changed.push(...render(root, entry.id, configWith(root, switches)));
  editManifest(root, (manifest) => {
    const retired = { id: entry.id, ...record };
    const others = manifest.components.filter(({ id }) => id !== entry.id);
    const isCut = others.length < manifest.components.length && archive.removal?.pieces.length;
    if (isCut) renumberNamesakes(manifest, entry, -1);
    const check = others.find(({ id }) => id === replacement?.id);
    if (check && entry.owner) check.owner = entry.owner;
    manifest.components = others;
    manifest.retired = [
      ...(manifest.retired ?? []).filter((old) => !sameData(old, retired)),
      retired,
    ];
  });
  writeArchive(root, { ...archive, pending: undefined });
  return sortedUnique(changed);
}

/** The paths that a removal changes, and its restore changes back. */
function pathsOf(id: string, removal: Removal | undefined): string[] {
  const { files = [], pieces = [] } = removal ?? {};
  const store = files.some(({ sha256 }) => sha256) ? [storePath(id)] : [];
  return [...[...files, ...pieces].map(({ path }) => path), ...store];
}

function isListed(root: string, id: string): boolean {
  return readManifest(root).components.some((entry) => entry.id === id);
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
    if (!present) renumberNamesakes(manifest, old, 1);
    restored = { ...old, ...present, owner: old.owner, added: old.added, ...history };
    manifest.components = [...manifest.components.filter((entry) => entry !== present), restored];
    const others = manifest.retired?.filter(({ id }) => id !== old.id);
    manifest.retired = others?.length ? others : undefined;
  });
  return restored;
}

function configWith(root: string, switches: Switches): string {
  return editedConfigText(workTreeFiles(root).read(CONFIG_PATH)!, (draft) => {
    for (const [id, state] of Object.entries(switches)) setAt(draft, ["components", id], state);
  });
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
