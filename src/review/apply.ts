import { loadProject } from "../config/project.ts";
import { MANIFEST_PATH } from "../core/layout.ts";
import { allOrNothing } from "../core/undo.ts";
import { type Entry, readManifest } from "../manifest/manifest.ts";
import type { ReviewRecord } from "../manifest/reviews.ts";
import { withLock } from "../platform/lock.ts";
import { sortedUnique } from "../platform/text.ts";
import { readArchive } from "./archive.ts";
import { findComponent, type HarnessVersions, readContext } from "./context.ts";
import { type Choice, decide, signedRecord } from "./decision.ts";
import { type AssumedPersona, personasToShow } from "./dossier.ts";
import { BEHAVIOUR_HOOK } from "./enforced_file.ts";
import { enforcedText } from "./hook_replacement.ts";
import { keepComponent } from "./keep.ts";
import { propose } from "./proposal.ts";
import { writePullRequest } from "./pull_request.ts";
import { planReplacement, rewriteWhyNotACheck } from "./replacement.ts";
import { finishRetiring, restore, retire } from "./retire.ts";
import { standingOf } from "./standing.ts";

/** What a review did. */
export interface Applied {
  id: string;
  record: ReviewRecord;
  /** Both null once the component is gone. */
  review_by: string | null;
  why_not_a_check: string | null;
  changed: string[];
  assumed_personas: AssumedPersona[];
  /** The file that holds the text for the pull request. */
  pull_request: string;
}

/** A review that has been carried out. */
export interface Reviewed {
  entry: Entry;
  record: ReviewRecord;
  changed: string[];
}

/** Decides from what the repo holds at this moment, under its lock, and carries that out. */
export function applyReview(
  root: string,
  id: string,
  choice: Choice,
  versions: HarnessVersions,
): Applied {
  // One review can go on after a failure. One that first undoes a removal is two.
  const guard = choice.replaceWithHook && isPlainlyRemoved(root, id) ? allOrNothing : withLock;
  return guard(root, () => applied(root, carryOutReview(root, id, choice, versions)));
}

export function restoreComponent(root: string, id: string, choice: Choice): Applied {
  return applied(root, carryOutRestore(root, id, choice));
}

/** True if the component was removed with nothing in its place, so that a hook can still take it. */
export function isPlainlyRemoved(root: string, id: string): boolean {
  const archive = readArchive(root, id);
  return archive?.record.decision === "remove" && !archive.pending &&
    !readManifest(root).components.some((entry) => entry.id === id);
}

/** `applyReview` without the pull request's text. Call it inside `allOrNothing`. */
export function carryOutReview(
  root: string,
  id: string,
  choice: Choice,
  versions: HarnessVersions,
): Reviewed {
  const archive = readArchive(root, id);
  if (archive?.pending && choice.action !== "keep") {
    return { entry: archive.entry, record: archive.record, changed: finishRetiring(root, archive) };
  }
  if (archive?.pending) return carryOutRestore(root, id, choice);
  if (choice.replaceWithHook && isPlainlyRemoved(root, id)) carryOutRestore(root, id, choice);
  const context = readContext(loadProject(root), versions);
  const standing = standingOf(context, findComponent(context, id));
  const record = decide(root, standing, propose(standing), choice);
  const { entry } = standing.state;
  if (record.decision === "keep") return keep(root, entry, record, choice.whyNotACheck?.trim());
  const run = choice.replaceWithCheck?.trim();
  const replacement = run ? planReplacement(context.project, entry, run) : undefined;
  const enforced = enforcedText(context.project, standing.state, choice);
  record.replaced_by = enforced ? BEHAVIOUR_HOOK : replacement?.id;
  return { entry, record, changed: retire(root, { entry, record, replacement, enforced }) };
}

/** `restoreComponent` without the pull request's text. */
export function carryOutRestore(root: string, id: string, { by, reason }: Choice): Reviewed {
  const record = { ...signedRecord(root, "restore", by), basis: "person", reason };
  return { ...restore(root, id, record), record };
}

function keep(root: string, entry: Entry, record: ReviewRecord, why: string | undefined): Reviewed {
  const changed = why && why !== entry.why_not_a_check ? rewriteWhyNotACheck(root, entry, why) : [];
  keepComponent(root, entry.id, record);
  return {
    entry: readManifest(root).components.find(({ id }) => id === entry.id)!,
    record,
    changed,
  };
}

function applied(root: string, { entry, record, changed }: Reviewed): Applied {
  const stays = record.decision === "keep" || record.decision === "restore";
  const assumed_personas = personasToShow(loadProject(root));
  return {
    id: entry.id,
    record,
    review_by: stays ? entry.review_by ?? null : null,
    why_not_a_check: stays ? entry.why_not_a_check ?? null : null,
    changed: sortedUnique([...changed, MANIFEST_PATH]),
    assumed_personas,
    pull_request: writePullRequest(root, [{ entry, record }], assumed_personas),
  };
}
