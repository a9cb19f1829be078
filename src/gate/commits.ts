// The branch's own commits: who made each, and which paths it touches.
import { isRecordPath } from "../core/records.ts";
import { type LoggedFile, mergeEdits, readLog } from "../git/log.ts";
import { toLf } from "../platform/text.ts";

export const NOTES_REF = "refs/notes/cornerstone";
/** The role of a commit that holds only what stone wrote. */
export const GENERATOR = "generator";

export interface Commit {
  id: string;
  parents: string[];
  author: string;
  subject: string;
  /** The message below the subject. */
  body: string;
  /** Lower-case, from the trailers or else the note. */
  role?: string;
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
): Promise<Commit[]> {
  const notes = withNotes ? NOTES_REF : undefined;
  const log = await readLog(root, { from: head, not, notes, files: "named", asPushed: true });
  const edits = await mergeEdits(root, log.filter(({ parents }) => parents.length > 1));
  return log.reverse().map(({ id, parents, authorName, message, note, files }) => {
    const [subject, ...rest] = toLf(message).split("\n");
    const body = rest.join("\n");
    const field = (key: string): string | undefined =>
      (lastField(body, key) ?? lastField(note, key))?.toLowerCase();
    return {
      id,
      parents,
      author: authorName,
      subject,
      body,
      role: field("Role"),
      actor: field("Actor"),
      fromNote: !lastField(body, "Role") && lastField(note, "Role") !== undefined,
      paths: (edits.get(id) ?? files).filter(isJudged).map(({ path }) => path),
    };
  });
}

/**
 * The value of the last `Key: value` line that has one word as its value. Git's own rule, which
 * reads only the last paragraph, would lose a role to each tool that signs below it.
 */
export function lastField(text: string, key: string): string | undefined {
  const line = new RegExp(`^${key}[ \\t]*:[ \\t]*(\\S+)[ \\t]*$`, "gim");
  return [...text.matchAll(line)].at(-1)?.[1];
}

/** Anyone may add a metrics record, so that is not an edit to judge. */
function isJudged({ status, path }: LoggedFile): boolean {
  return !(status === "A" && isRecordPath(path));
}
