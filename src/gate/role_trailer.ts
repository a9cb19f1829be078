// Records which role makes a commit, so that no model has to remember to.
import { resolve } from "node:path";
import { readConfig } from "../config/config.ts";
import { workTreeFiles } from "../core/layout.ts";
import { appendNote, setTrailers } from "../git/annotate.ts";
import { isReplaying } from "../git/head.ts";
import { takeRoleNote } from "../hook/commit_note.ts";
import { StoneError } from "../platform/errors.ts";
import { lastField, NOTES_REF } from "./commits.ts";
import { GENERATOR } from "./role_lines.ts";

/** For the prepare-commit-msg hook. */
export function addRoleTrailer(root: string, messageFile: string): void {
  const role = actingRole(root, "commit");
  if (role === undefined) return;
  const file = resolve(messageFile);
  // The gate checks that claim by itself. Any other role in the message gives way to the real one.
  const claimed = lastField(new TextDecoder().decode(Deno.readFileSync(file)), "Role");
  if (claimed?.toLowerCase() === GENERATOR) return;
  setTrailers(root, file, trailersOf(role));
}

/** For the post-commit hook. */
export function addRoleNote(root: string): void {
  const role = actingRole(root, "notes");
  if (role === undefined) return;
  appendNote(root, NOTES_REF, trailersOf(role));
}

function actingRole(root: string, place: "commit" | "notes"): string | undefined {
  // A commit that is copied keeps its own role.
  if (isReplaying(root)) return undefined;
  // The note names a subagent, which inherits the variable. A terminal means a person is typing.
  const noted = Deno.stderr.isTerminal() ? undefined : takeRoleNote(root);
  const role = (noted ?? Deno.env.get("STONE_ROLE"))?.trim().toLowerCase() || undefined;
  if (role === undefined) return undefined;
  if (readConfig(workTreeFiles(root))?.config.commits.trailers !== place) return undefined;
  if (/^[\w.-]+$/.test(role)) return role;
  throw new StoneError(`Cannot use the role "${role}": expected one word`, {
    hint: "Correct STONE_ROLE",
  });
}

function trailersOf(role: string): string[] {
  return [`Role: ${role}`, "Actor: agent"];
}
