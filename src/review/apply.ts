import { loadProject } from "../config/project.ts";
import { MANIFEST_PATH } from "../core/layout.ts";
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

/** Decides from what the repo holds at this moment, under its lock, and carries that out. */
export function applyReview(
  root: string,
  id: string,
  choice: Choice,
  versions: HarnessVersions,
): Applied {
  return withLock(root, () => {
    const archive = readArchive(root, id);
    if (archive?.pending && choice.action !== "keep") {
      return applied(root, archive.entry, archive.record, finishRetiring(root, archive));
    }
    if (archive?.pending) return restoreComponent(root, id, choice);
    const context = readContext(loadProject(root), versions);
    const standing = standingOf(context, findComponent(context, id));
    const record = decide(root, standing, propose(standing), choice);
    const { entry } = standing.state;
    if (record.decision === "keep") return keep(root, entry, record, choice.whyNotACheck?.trim());
    const run = choice.replaceWithCheck?.trim();
    const replacement = run ? planReplacement(context.project, entry, run) : undefined;
    const enforced = enforcedText(context.project, standing.state, choice);
    record.replaced_by = enforced ? BEHAVIOUR_HOOK : replacement?.id;
    return applied(root, entry, record, retire(root, { entry, record, replacement, enforced }));
  });
}

export function restoreComponent(root: string, id: string, { by, reason }: Choice): Applied {
  const record = { ...signedRecord(root, "restore", by), basis: "person", reason };
  const { entry, changed } = restore(root, id, record);
  return applied(root, entry, record, changed);
}

function keep(root: string, entry: Entry, record: ReviewRecord, why: string | undefined): Applied {
  const changed = why && why !== entry.why_not_a_check ? rewriteWhyNotACheck(root, entry, why) : [];
  keepComponent(root, entry.id, record);
  return applied(
    root,
    readManifest(root).components.find(({ id }) => id === entry.id)!,
    record,
    changed,
  );
}

function applied(root: string, entry: Entry, record: ReviewRecord, changed: string[]): Applied {
  const stays = record.decision === "keep" || record.decision === "restore";
  const assumed_personas = personasToShow(loadProject(root));
  return {
    id: entry.id,
    record,
    review_by: stays ? entry.review_by ?? null : null,
    why_not_a_check: stays ? entry.why_not_a_check ?? null : null,
    changed: sortedUnique([...changed, MANIFEST_PATH]),
    assumed_personas,
    pull_request: writePullRequest(root, entry, record, assumed_personas),
  };
}
