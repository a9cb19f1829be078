// Records which role makes a commit, so that no model has to remember to.
import { join, resolve } from "node:path";
import { readConfig } from "../config/config.ts";
import { workTreeFiles } from "../core/layout.ts";
import { git } from "../git/run.ts";
import { takeRoleNote } from "../hook/commit_note.ts";
import { gitFolder } from "../hook/work_tree.ts";
import { StoneError } from "../platform/errors.ts";
import { exists } from "../platform/files.ts";
import { GENERATOR, lastField, NOTES_REF } from "./commits.ts";

/** While one of these is in the git folder, commits are being copied, and keep their own role. */
const REPLAYING = ["rebase-merge", "rebase-apply", "CHERRY_PICK_HEAD"];

/** For the prepare-commit-msg hook. */
export function addRoleTrailer(root: string, messageFile: string): void {
  const role = actingRole(root, "commit");
  if (role === undefined) return;
  const file = resolve(messageFile);
  // The gate checks that claim by itself. Any other role in the message gives way to the real one.
  const claimed = lastField(new TextDecoder().decode(Deno.readFileSync(file)), "Role");
  if (claimed?.toLowerCase() === GENERATOR) return;
  const placing = ["--no-divider", "--where=end", "--if-exists=replace", "--if-missing=add"];
  const trailers = trailersOf(role).map((line) => `--trailer=${line}`);
  git(root, ["interpret-trailers", "--in-place", ...placing, ...trailers, file]);
}

/** For the post-commit hook. */
export function addRoleNote(root: string): void {
  const role = actingRole(root, "notes");
  if (role === undefined) return;
  git(root, ["notes", `--ref=${NOTES_REF}`, "append", "-m", trailersOf(role).join("\n"), "HEAD"]);
}

function actingRole(root: string, place: "commit" | "notes"): string | undefined {
  if (REPLAYING.some((name) => exists(join(gitFolder(root), name)))) return undefined;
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
