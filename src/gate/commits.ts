// The branch's own commits: who made each, and which paths it touches.
import { isRecordPath } from "../core/records.ts";
import { type LoggedFile, mergeEdits, readLog } from "../git/log.ts";
import { shortId } from "../git/refs.ts";
import { toLf } from "../platform/text.ts";
import { GENERATOR, rolesIn } from "./role_lines.ts";

export const NOTES_REF = "refs/notes/cornerstone";

const SHOWN_SUBJECT = 50;

export interface Commit {
  id: string;
  parents: string[];
  author: string;
  authorEmail: string;
  subject: string;
  /** The message below the subject. */
  body: string;
  /** Lower-case, from the message or else the note. A squash may name several. */
  roles: string[];
  actor?: string;
  fromNote: boolean;
  /** Both ends of a rename. For a merge, what it changed besides merging. */
  paths: string[];
}

/** The commits that lead to `head` and to none of `not`, oldest first. */
export async function readCommits(
  root: string,
  head: string,
  not: readonly string[],
  withNotes: boolean,
  roleNames: readonly string[],
): Promise<Commit[]> {
  const notes = withNotes ? NOTES_REF : undefined;
  const log = await readLog(root, { from: head, not, notes, files: "named", asPushed: true });
  const edits = await mergeEdits(root, log.filter(({ parents }) => parents.length > 1));
  const known = [...roleNames, GENERATOR];
  return log.reverse().map(({ id, parents, authorName, authorEmail, message, note, files }) => {
    const [subject, ...rest] = toLf(message).split("\n");
    const body = rest.join("\n");
    const field = (key: string): string | undefined =>
      (lastField(body, key) ?? lastField(note, key))?.toLowerCase();
    const written = rolesIn(toLf(message), known);
    const noted = rolesIn(`\n${toLf(note)}`, known);
    return {
      id,
      parents,
      author: authorName,
      authorEmail,
      subject,
      body,
      roles: written.length > 0 ? written : noted,
      actor: field("Actor"),
      fromNote: written.length === 0 && noted.length > 0,
      paths: (edits.get(id) ?? files).filter(isJudged).map(({ path }) => path),
    };
  });
}

/**
 * The value of the last `Key: value` line that has one word as its value. Git's own rule, which
 * reads only the last paragraph, would lose a role to each tool that signs below it.
 */
export function lastField(text: string, key: string): string | undefined {
  const line = new RegExp(`^[ \\t]*${key}[ \\t]*:[ \\t]*(\\S+)[ \\t]*$`, "gim");
  return [...text.matchAll(line)].at(-1)?.[1];
}

/** Starts a sentence about the commit. */
export function describeCommit({ id, subject }: Commit): string {
  const short = subject.length > SHOWN_SUBJECT ? `${subject.slice(0, SHOWN_SUBJECT)}…` : subject;
  return `Commit ${shortId(id)} ("${short}")`;
}

/** Anyone may add a metrics record, so that is not an edit to judge. */
function isJudged({ status, path }: LoggedFile): boolean {
  return !(status === "A" && isRecordPath(path));
}
