import { sha256 } from "../platform/hash.ts";
import { meaningOf } from "./meaning/meaning.ts";

/** Longer than the fingerprints of release 2.0.0, so that one is never taken for the other. */
const LENGTH = 20;

/** A short hash of LF text, which a formatter leaves as it is and a change of meaning does not. */
export function fingerprint(path: string, text: string): string {
  return sha256(meaningOf(path.slice(path.lastIndexOf(".") + 1), text)).slice(0, LENGTH);
}

export function shortHash(text: string): string {
  return sha256(text).slice(0, 16);
}
