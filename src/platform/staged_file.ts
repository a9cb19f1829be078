// New content that waits beside its place, so that a file is replaced in one step or not at all.
import { basename, dirname, join } from "node:path";
import { reasonOf, StoneError } from "./errors.ts";

/** Bytes, the bytes of the file at an absolute path, or the target of a symlink. */
export type Content = { bytes: Uint8Array } | { copyOf: string } | { link: string };

export interface StagedFile {
  /** Puts the content in its place. */
  commit(): void;
  /** Removes the content, and the folders that were made for it. After `commit` it does nothing. */
  discard(): void;
}

/** Writes `content` beside `target`, a path that holds no symlink. A failure leaves nothing. */
export function stageFile(target: string, content: Content, mode?: number | null): StagedFile {
  const temporary = join(dirname(target), `.${basename(target)}.stone-tmp`);
  const made: string[] = [];
  const discard = (): void => [temporary, ...made].forEach(removeIfPossible);
  const orDiscard = (work: () => void): void => {
    try {
      writing(target, work);
    } catch (error) {
      discard();
      throw error;
    }
  };
  orDiscard(() => {
    makeFolder(dirname(target), made);
    if (ownStat(target)?.isDirectory) throw new Error("A folder has that name");
    // A kill may have left one. It is removed, not written through, since it could be a symlink.
    if (ownStat(temporary)) Deno.removeSync(temporary);
    if ("link" in content) return Deno.symlinkSync(content.link, temporary);
    if ("copyOf" in content) Deno.copyFileSync(content.copyOf, temporary);
    else Deno.writeFileSync(temporary, content.bytes, { createNew: true });
    if (mode && Deno.build.os !== "windows") Deno.chmodSync(temporary, mode & 0o7777);
  });
  return { commit: () => orDiscard(() => Deno.renameSync(temporary, target)), discard };
}

/** Runs `work`, and turns the system's failure into an error that names the file. */
export function writing<T>(label: string, work: () => T): T {
  return attempt("write", label, work);
}

/** Runs `work`, and reports the system's failure as "Cannot <action> <label>", with its cause. */
export function attempt<T>(action: string, label: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof StoneError) throw cause;
    throw new StoneError(`Cannot ${action} "${label}": ${reasonOf(cause)}`, {
      hint: "Check the path, its permissions and the free disk space, then run the command again",
      cause,
    });
  }
}

/** What is at `path` itself, even a symlink that leads nowhere; undefined if nothing is. */
export function ownStat(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  }
}

/** Makes a folder and those above it. `made` gets the new ones, the deepest first. */
function makeFolder(folder: string, made: string[]): void {
  for (let path = folder; !ownStat(path) && dirname(path) !== path; path = dirname(path)) {
    made.push(path);
  }
  if (made.length > 0) Deno.mkdirSync(folder, { recursive: true });
}

function removeIfPossible(path: string): void {
  try {
    Deno.removeSync(path);
  } catch {
    // It is gone already, or it is a folder that holds something else.
  }
}
