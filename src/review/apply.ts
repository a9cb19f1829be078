import { MANIFEST_PATH } from "../config/layout.ts";
import { loadProject } from "../config/project.ts";
import type { Entry } from "../manifest/manifest.ts";
import type { ReviewRecord } from "../manifest/reviews.ts";
import { withLock } from "../platform/lock.ts";
import { sortedUnique } from "../platform/text.ts";
import { readArchive } from "./archive.ts";
import { findComponent, readContext } from "./context.ts";
import { type Choice, decide, signedRecord } from "./decision.ts";
import { keepComponent } from "./keep.ts";
import { propose } from "./proposal.ts";
import { writePullRequest } from "./pull_request.ts";
import { finishRetiring, restore, retire } from "./retire.ts";
import { standingOf } from "./standing.ts";

/** What a review did. */
export interface Applied {
  id: string;
  record: ReviewRecord;
  /** Null once the component is gone. */
  review_by: string | null;
  changed: string[];
  /** The file that holds the text for the pull request. */
  pull_request: string;
}

/** Decides from what the repo holds at this moment, under its lock, and carries that out. */
export function applyReview(root: string, id: string, choice: Choice): Applied {
  return withLock(root, () => {
    const archive = readArchive(root, id);
    if (archive?.pending && choice.action !== "keep") {
      return applied(root, archive.entry, archive.record, finishRetiring(root, archive));
    }
    if (archive?.pending) return restoreComponent(root, id, choice);
    const context = readContext(loadProject(root));
    const standing = standingOf(context, findComponent(context, id));
    const record = decide(root, standing, propose(standing), choice);
    const { entry } = standing.state;
    if (record.decision !== "keep") {
      return applied(root, entry, record, retire(root, entry, record));
    }
    return applied(root, { ...entry, review_by: keepComponent(root, id, record) }, record, []);
  });
}

export function restoreComponent(root: string, id: string, { by, reason }: Choice): Applied {
  const record = { ...signedRecord(root, "restore", by), basis: "person", reason };
  const { entry, changed } = restore(root, id, record);
  return applied(root, entry, record, changed);
}

function applied(root: string, entry: Entry, record: ReviewRecord, changed: string[]): Applied {
  const stays = record.decision === "keep" || record.decision === "restore";
  return {
    id: entry.id,
    record,
    review_by: stays ? entry.review_by ?? null : null,
    changed: sortedUnique([...changed, MANIFEST_PATH]),
    pull_request: writePullRequest(root, entry, record),
  };
}
