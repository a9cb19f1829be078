import { join } from "node:path";
import type { Adapter } from "../harness/adapters.ts";
import { exists } from "../platform/files.ts";
import { findProgram } from "../platform/programs.ts";

/** The harnesses that have files in the repo; else those that are installed; else one as a guess. */
export function likelyHarnesses(
  root: string,
  adapters: readonly Adapter[],
): { chosen: Adapter[]; guessed: boolean } {
  const used = adapters.filter(({ detect }) => detect.some((path) => exists(join(root, path))));
  const found = used.length > 0
    ? used
    : adapters.filter(({ program }) => program && findProgram(program));
  if (found.length > 0) return { chosen: found, guessed: false };
  const fallback = adapters.find(({ verified }) => verified === "program") ?? adapters[0];
  return { chosen: [fallback], guessed: true };
}
