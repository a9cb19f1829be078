// Gathers from git what the checks look at.
import type { Profile } from "../config/profiles.ts";
import { selectComponents } from "../config/selection.ts";
import { isRecordPath, recordFields } from "../core/records.ts";
import { roleNames } from "../core/roles.ts";
import { type ChangedFile, changedFiles } from "../git/diff.ts";
import { agentSign } from "./authorship.ts";
import type { Subject } from "./check.ts";
import { commitFiles } from "./commit_files.ts";
import { type Commit, lastField, readCommits } from "./commits.ts";
import { fieldWord, type PullRequest } from "./pull_request.ts";
import type { Range } from "./range.ts";
import { type CommitProject, copyOut, projectIn } from "./scratch.ts";

type Given = Pick<Subject, "root" | "candidate" | "rules" | "pullRequest" | "scratch">;

/**
 * Reads the commits and changes of `range`. What the commit itself renders is worked out on demand.
 */
export async function readSubject(given: Given, range: Range): Promise<Subject> {
  const { root, candidate: { head, base }, rules: { project }, scratch } = given;
  const attributes = scratch.folder();
  copyOut(commitFiles(root, base?.commit ?? head), attributes, [".gitattributes"]);
  const [commits, changes] = await Promise.all([
    readCommits(
      root,
      head,
      range.not,
      project.config.commits.trailers === "notes",
      roleNames(project.files),
    ),
    changedFiles(root, range.mergeBase, head, attributes),
  ]);
  const files = commitFiles(root, head);
  let own: CommitProject | undefined;
  const named = profileNamed({ ...given, commits, changes, files });
  const subject: Subject = {
    ...given,
    active: new Set(selectComponents(project).active.map(({ id }) => id)),
    commits,
    changes: range.not.length > 1 ? ownChanges(changes, commits) : changes,
    files,
    own: () => own ??= projectIn(scratch.folder(), files),
    namedProfile: named,
    profile: project.profiles.length === 1 ? project.profiles[0] : named,
    mergeBase: range.mergeBase,
    attributes,
  };
  return { ...subject, byAgent: agentSign(subject) };
}

/** The id in the pull request's line `Profile: <id>`, in lower case. It may be no profile's. */
export function profileLine({ body }: PullRequest): string | undefined {
  return fieldWord(body, "Profile")?.toLowerCase();
}

function profileNamed(
  { rules, pullRequest, commits, changes, files }:
    & Given
    & Pick<Subject, "commits" | "changes" | "files">,
): Profile | undefined {
  const recorded = changes.filter(({ path, before }) => !before && isRecordPath(path))
    .map(({ path }) => recordFields(files, path))
    .sort((a, b) => Date.parse(`${b.at}`) - Date.parse(`${a.at}`));
  return [
    profileLine(pullRequest),
    ...commits.toReversed().map(({ body }) => lastField(body, "Profile")?.replace(/[`*]/g, "")),
    ...recorded.map(({ profile }) => profile?.toString()),
  ].map((name) => rules.project.profiles.find(({ id }) => id === name?.toLowerCase())).find(
    Boolean,
  );
}

/** Leaves out what came only with a merge from the main branch, where that is not the base. */
function ownChanges(changes: readonly ChangedFile[], commits: readonly Commit[]): ChangedFile[] {
  const touched = new Set(commits.flatMap(({ paths }) => paths));
  return changes.filter(({ path, oldPath }) => touched.has(path) || touched.has(oldPath));
}
