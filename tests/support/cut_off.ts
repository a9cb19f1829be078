import assert from "node:assert/strict";

/** Runs `work` in this process, and stops it just before it replaces a file whose path ends so. */
export function cutOffAt(ending: string, work: () => unknown): void {
  const rename = Deno.renameSync;
  Deno.renameSync = (from, to) => {
    if (String(to).endsWith(ending)) throw new Error("Cut off");
    rename(from, to);
  };
  try {
    assert.throws(work, /Cut off/);
  } finally {
    Deno.renameSync = rename;
  }
}
