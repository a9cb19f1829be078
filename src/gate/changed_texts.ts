// The texts on both sides of what a branch changes.
import type { ChangedFile } from "../git/diff.ts";
import { blobSizes, readBlobs } from "../git/objects.ts";
import { detectEncoding } from "../platform/encoding.ts";
import { LIMITS } from "../platform/limits.ts";
import { toLf } from "../platform/text.ts";

/** Each change with its two texts, a few at a time. An absent, binary or huge file is empty. */
export async function* changedTexts(
  root: string,
  changes: readonly ChangedFile[],
): AsyncGenerator<{ change: ChangedFile; before: string; after: string }> {
  const sizes = new Map(
    [...await blobSizes(root, changes.flatMap(idsOf))].filter(([, size]) =>
      size <= LIMITS.textFileBytes
    ),
  );
  const waiting = changes.toReversed();
  while (waiting.length > 0) {
    const batch: ChangedFile[] = [];
    for (let bytes = 0; waiting.length > 0 && bytes < LIMITS.textFileBytes;) {
      batch.push(waiting.pop()!);
      for (const id of idsOf(batch.at(-1)!)) bytes += sizes.get(id) ?? 0;
    }
    const wanted = batch.flatMap(idsOf).filter((id) => sizes.has(id));
    const blobs = await readBlobs(root, new Map(wanted.map((id) => [id, sizes.get(id)!])));
    for (const change of batch) {
      const { before = "", after = "" } = change;
      yield { change, before: textOf(blobs.get(before)), after: textOf(blobs.get(after)) };
    }
  }
}

function idsOf({ before, after }: ChangedFile): string[] {
  return [before, after].filter((id): id is string => id !== undefined);
}

function textOf(bytes: Uint8Array = new Uint8Array()): string {
  // Source in a legacy encoding is still worth reading, so a bad byte is no error here.
  const text = new TextDecoder(detectEncoding(bytes).charset).decode(bytes);
  return text.includes("\0") ? "" : toLf(text);
}
