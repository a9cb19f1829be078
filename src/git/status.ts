// How a work tree differs from what is committed.
import { join } from "node:path";
import { exists } from "../platform/files.ts";
import { AS_PUSHED, git, gitOutput, READ_ONLY, splitNul } from "./run.ts";

export type FileStatus = "added" | "modified" | "deleted" | "untracked" | "ignored";

/** True if the work tree holds the checked-out commit, and nothing else but ignored files. */
export async function isClean(root: string): Promise<boolean> {
  const options = ["--porcelain", "--untracked-files=normal", "--ignore-submodules=none"];
  return await gitOutput(root, [AS_PUSHED, ...READ_ONLY, "status", ...options]) === "";
}

/** True if git was told to overlook edits to a file, so that a clean status proves nothing. */
export async function overlooksFiles(root: string): Promise<boolean> {
  return splitNul(await gitOutput(root, ["ls-files", "-v", "-z"])).some((row) =>
    /^[a-z]/.test(row) || (row.startsWith("S") && exists(join(root, row.slice(2))))
  );
}

/**
 * What is not committed in `folder`, by path from the top of the repo. An ignored folder stands
 * for its contents.
 */
export function uncommittedFiles(folder: string): Map<string, FileStatus> {
  const options = ["-z", "--no-renames", "--untracked-files=all", "--ignored=matching"];
  const rows = splitNul(
    git(folder, [...READ_ONLY, "status", "--porcelain", ...options, "--", "."]),
  );
  return new Map(rows.map((row) => [row.slice("XY ".length), statusOf(row.slice(0, 2))]));
}

/** What was committed in `folder` after the commit whose id starts so, by path from `folder`. */
export function filesCommittedSince(folder: string, id: string): Map<string, FileStatus> {
  const options = ["-r", "-z", "--name-status", "--no-renames", "--relative"];
  const output = git(folder, ["diff-tree", ...options, `${id}^{commit}`, "HEAD", "--"]);
  const pairs = output.matchAll(/([^\0]+)\0([^\0]+)\0/g);
  return new Map([...pairs].map(([, code, path]) => [path, statusOf(code)]));
}

function statusOf(code: string): FileStatus {
  if (code === "??") return "untracked";
  if (code === "!!") return "ignored";
  if (code.includes("D")) return "deleted";
  return code.includes("A") ? "added" : "modified";
}
