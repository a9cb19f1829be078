import { sha256 } from "../platform/hash.ts";
import { meaningOf } from "./meaning/meaning.ts";

/** Longer than the fingerprints of release 2.0.0, so that one is never taken for the other. */
const LENGTH = 20;

/** A component often has the same text for one harness after another. */
let last: { language: string; text: string; mark: string } | undefined;

/** A short hash of LF text, which a formatter leaves as it is and a change of meaning does not. */
export function fingerprint(path: string, text: string): string {
  const language = path.slice(path.lastIndexOf(".") + 1);
  if (last?.text !== text || last.language !== language) {
    last = { language, text, mark: sha256(meaningOf(language, text)).slice(0, LENGTH) };
  }
  return last.mark;
}

export function shortHash(text: string): string {
  return sha256(text).slice(0, 16);
}
