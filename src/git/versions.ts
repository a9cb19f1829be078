// The versions that files have had on the checked-out line of history.
import { AS_PUSHED, splitNul, tryGit } from "./run.ts";

export interface FileVersion {
  path: string;
  /** Undefined where the commit deleted the file. */
  blob: string | undefined;
  /** In milliseconds. For work from a branch, the time of its merge. */
  time: number;
}

/** Paths for one run of git, which keeps a command line within the limit of Windows. */
const BATCH = 200;

/** Each file's versions come newest first. A rename counts as a new file. None without a commit. */
export function fileVersions(root: string, paths: readonly string[]): FileVersion[] {
  const log = [AS_PUSHED, "-c", "log.follow=false", "--literal-pathspecs", "log", "-z", "--root"];
  const plain = ["--no-color", "--no-show-signature", "--no-notes", "--no-renames", "--no-abbrev"];
  const args = [...log, ...plain, "--first-parent", "-m", "--raw", "--format=%at", "HEAD", "--"];
  const versions: FileVersion[] = [];
  for (let start = 0; start < paths.length; start += BATCH) {
    const tokens = splitNul(tryGit(root, [...args, ...paths.slice(start, start + BATCH)]) ?? "");
    let time = 0;
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index].trim();
      if (!token.startsWith(":")) time = Number(token) * 1000;
      else {
        const blob = token.split(" ")[3];
        versions.push({ path: tokens[++index], blob: /^0+$/.test(blob) ? undefined : blob, time });
      }
    }
  }
  return versions;
}
