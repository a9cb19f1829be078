// Today's agent files go into the workspace of an earlier commit. Work done since must not.
import { basename, join } from "node:path";
import type { Project } from "../../config/project.ts";
import { listMatching } from "../../git/files.ts";
import { groupBy } from "../../platform/data.ts";
import { statOf } from "../../platform/files.ts";
import { sha256 } from "../../platform/hash.ts";
import { isProse, type TeamFile } from "./team_files.ts";

/** Two smaller files can be equal by chance. */
const MIN_COPY_BYTES = 16;
/** A larger file is not searched for the names of others. */
const MAX_TEXT_BYTES = 1024 * 1024;

/**
 * Leaves out two kinds of file that are new or changed since `commit`: a copy of code that has
 * changed too, and a note or a patch that no harness loads and no agent file names, such as a plan.
 */
export function withoutLaterWork(
  { root }: Project,
  commit: string,
  files: readonly TeamFile[],
): TeamFile[] {
  const changed = new Set([
    ...listMatching(root, { which: "differing", revision: commit, pathspecs: [] }),
    ...listMatching(root, { which: "untracked", pathspecs: [] }),
  ]);
  const own = new Set(files.map(({ path }) => path));
  const isCopy = copyFinder(
    [...changed].filter((path) => !own.has(path)).map((path) => join(root, path)),
  );
  const isNote = ({ path, use }: TeamFile): boolean =>
    use === "nearby" && (isProse(path) || /\.(?:diff|patch)$/i.test(path));
  const sure = files.filter((file) =>
    !changed.has(file.path) || !(isNote(file) || (!isProse(file.path) && isCopy(file.source)))
  );
  const notes = files.filter((file) => changed.has(file.path) && isNote(file));
  if (notes.length === 0) return sure;
  const said = sure.filter(({ source, use }) =>
    use !== "nearby" && sizeOf(source) <= MAX_TEXT_BYTES
  )
    .map(({ source }) => Deno.readTextFileSync(source)).join("\n");
  return [...sure, ...notes.filter(({ path }) => said.includes(basename(path)))];
}

/** Tells whether a file has the same bytes as one of `originals`. Only equal sizes are read. */
function copyFinder(originals: readonly string[]): (file: string) => boolean {
  const bySize = groupBy(originals, (path) => String(sizeOf(path)));
  const hashOf = (path: string): string => sha256(Deno.readFileSync(path));
  return (file) =>
    sizeOf(file) >= MIN_COPY_BYTES &&
    (bySize.get(String(sizeOf(file))) ?? []).some((other) => hashOf(other) === hashOf(file));
}

/** 0 for anything but a file. */
function sizeOf(path: string): number {
  const stat = statOf(path);
  return stat?.isFile ? stat.size : 0;
}
