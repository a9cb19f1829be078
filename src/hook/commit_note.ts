// Where only the payload names the role, git's hooks cannot see it. So the hook that sees the
// `git commit` leaves a note, and the git hook that writes the trailer takes it.
import { join } from "node:path";
import { gitFolder } from "../git/folders.ts";
import { removeFile, writeAtomic } from "../platform/files.ts";

/** Long enough for `run the tests && git commit`. A commit that fails leaves its note this long. */
const LIFE_MS = 10 * 60_000;

interface Note {
  role: string;
  commits: number;
  expires: number;
}

/** Says who makes the next commits in a work tree. With no role, it withdraws an earlier note. */
export function leaveRoleNote(root: string, role: string | undefined, commits: number): void {
  save(root, role ? { role, commits, expires: Date.now() + LIFE_MS } : undefined);
}

/** The role that is about to commit, if a fresh note names one. Each call uses up one commit. */
export function takeRoleNote(root: string): string | undefined {
  const note = load(root);
  if (!note) return undefined;
  const isFresh = Date.now() < note.expires;
  save(root, isFresh && note.commits > 1 ? { ...note, commits: note.commits - 1 } : undefined);
  return isFresh ? note.role : undefined;
}

function notePath(root: string): string {
  return join(gitFolder(root), "stone", "role-note.json");
}

function load(root: string): Note | undefined {
  try {
    const note: Note = JSON.parse(Deno.readTextFileSync(notePath(root)));
    return note.role.match(/^[\w.-]+$/) ? note : undefined;
  } catch {
    return undefined;
  }
}

function save(root: string, note: Note | undefined): void {
  try {
    if (note) writeAtomic(notePath(root), JSON.stringify(note));
    else removeFile(notePath(root));
  } catch {
    // Where the git folder is read-only, the commit fails by itself.
  }
}
