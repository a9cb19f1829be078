// What git knows about a project. Each function has an answer where there is no git.
import { dirname, join } from "node:path";
import { findRepoRoot } from "../git/root.ts";
import { splitNul, tryGit } from "../git/run.ts";
import { exists } from "../platform/files.ts";
import { realPath, relativeInside } from "../platform/paths.ts";
import { findProgram } from "../platform/programs.ts";
import { confined, type TaskFolder } from "./folder.ts";

export type FileStatus = "added" | "modified" | "deleted" | "untracked" | "ignored";
/** By path from the project's folder. An ignored folder stands for its contents. */
export type FileStatuses = Map<string, FileStatus>;

/** Git's output in the project's folder; undefined without git or on a failure. */
export function askGit({ project }: TaskFolder, ...args: string[]): string | undefined {
  if (findRepoRoot(project) === undefined || findProgram("git") === undefined) return undefined;
  // Without the first option, `status` rewrites the index.
  return tryGit(project, ["--no-optional-locks", "--literal-pathspecs", ...args]);
}

/** The project's path in its repo: empty, or ending in a slash. */
export function prefixOf({ project }: TaskFolder): string {
  const inner = relativeInside(findRepoRoot(project) ?? project, realPath(project));
  return inner ? `${inner}/` : "";
}

/** `branch@sha`, where there is a commit. */
export function currentAnchor(folder: TaskFolder): string | undefined {
  const sha = askGit(folder, "rev-parse", "--quiet", "--verify", "--short", "HEAD");
  return sha && `${askGit(folder, "symbolic-ref", "--quiet", "--short", "HEAD") ?? "HEAD"}@${sha}`;
}

/** How the work tree differs from the last commit. */
export function uncommittedChanges(folder: TaskFolder): FileStatuses | undefined {
  const options = [
    "--porcelain",
    "-z",
    "--no-renames",
    "--untracked-files=all",
    "--ignored=matching",
  ];
  const output = askGit(folder, "status", ...options, "--", ".");
  if (output === undefined) return undefined;
  const start = "XY ".length + prefixOf(folder).length;
  return new Map(splitNul(output).map((line) => [line.slice(start), changeOf(line.slice(0, 2))]));
}

/** What was committed since an anchor; undefined unless it names a commit of this repo. */
export function committedSince(folder: TaskFolder, anchor: string): FileStatuses | undefined {
  // The anchor is text from a task file. Only hex digits of it reach git.
  const sha = /(?:^|@)([0-9a-f]{4,64})(?![\w@/-])/i.exec(anchor.replaceAll("`", ""))?.[1];
  if (sha === undefined) return undefined;
  const options = ["-r", "-z", "--name-status", "--no-renames", "--relative"];
  const output = askGit(folder, "diff-tree", ...options, `${sha}^{commit}`, "HEAD", "--");
  if (output === undefined) return undefined;
  const pairs = output.matchAll(/([^\0]+)\0([^\0]+)\0/g);
  return new Map([...pairs].map(([, code, path]) => [path, changeOf(code)]));
}

/** Moves a file of the record in one step. True if git recorded the move. */
export function moveFile(folder: TaskFolder, from: string, to: string): boolean {
  const [source, target] = [from, to].map((path) => join(folder.project, path));
  confined(folder, dirname(from));
  Deno.mkdirSync(confined(folder, dirname(to)), { recursive: true });
  // It fails for a file that is not tracked, and while another git holds the index.
  if (askGit(folder, "mv", "--", from, to) !== undefined) return true;
  if (exists(source)) Deno.renameSync(source, target);
  return false;
}

function changeOf(code: string): FileStatus {
  if (code === "??") return "untracked";
  if (code === "!!") return "ignored";
  if (code.includes("D")) return "deleted";
  return code.includes("A") ? "added" : "modified";
}
