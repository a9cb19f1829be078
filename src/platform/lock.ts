import { join } from "node:path";
import { realPath } from "./paths.ts";

const held = new Set<string>();

/**
 * Runs synchronous `work` while no other stone process works on `folder`. It may nest. The lock
 * is the operating system's, taken on the folder itself: a kill frees it and no file is left.
 */
export function withLock<T>(folder: string, work: () => T): T {
  const key = realPath(folder);
  if (held.has(key)) return work();
  const handle = openLockable(key);
  try {
    handle.lockSync(true);
    held.add(key);
    return work();
  } finally {
    held.delete(key);
    handle.close();
  }
}

/** What `lock` is called on. Windows cannot lock a folder, so a file in the temporary folder stands in for it. */
export function openLockable(folder: string): Deno.FsFile {
  if (Deno.build.os !== "windows") return Deno.openSync(folder, { read: true });
  const name = folder.replace(/[\\/:]/g, "-").slice(-120);
  const path = join(Deno.env.get("TEMP") ?? folder, `stone-${name}.lock`);
  return Deno.openSync(path, { write: true, create: true });
}
