import { workTreeFiles } from "../core/layout.ts";
import { reviewDate } from "../manifest/manifest.ts";
import { modelsTested, readResultFiles } from "../manifest/result_files.ts";
import type { ReviewRecord } from "../manifest/reviews.ts";
import { editManifest } from "../manifest/write.ts";

/** Records the review and moves the component's date on. */
export function keepComponent(root: string, id: string, record: ReviewRecord): void {
  const review_by = reviewDate(record.date);
  const models_tested = modelsTested(readResultFiles(workTreeFiles(root)), id);
  editManifest(root, ({ components }) => {
    const entry = components.find((candidate) => candidate.id === id)!;
    Object.assign(entry, { review_by, models_tested, reviews: [...entry.reviews ?? [], record] });
  });
}
