// The branch's own commits: who made each, and which paths it touches.
import { isRecordPath } from "../core/records.ts";
import { gitAsync, outputOf } from "../git/run.ts";
import { toLf } from "../platform/text.ts";
import { AS_PUSHED, askGit } from "./git.ts";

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

// Spelt out, so that no git setting of the user's can hide or add a path.
const PATHS = [
  "-z",
  "--raw",
  "--root",
  "--no-renames",
  "--no-color",
  "--no-show-signature",
  "--no-notes",
  "--ignore-submodules=none",
  "--encoding=UTF-8",
];

/** Oldest first. */
export async function readCommits(
  root: string,
  head: string,
  not: readonly string[],
  withNotes: boolean,
): Promise<Commit[]> {
  const notes = withNotes ? [`--notes=${NOTES_REF}`] : [];
  const format = `--format=%H%x00%P%x00%an%x00%B%x00${withNotes ? "%N" : ""}`;
  const range = [head, "--not", ...not, "--"];
  const log = await askGit(root, ["log", "--reverse", ...PATHS, ...notes, format, ...range]);
  const commits = parseLog(log, 5).map(({ fields, paths }) => {
    const [id, parents, author, message, note] = fields;
    const [subject, ...rest] = toLf(message).split("\n");
    const body = rest.join("\n");
    const fromNote = !lastField(body, "Role") && lastField(note, "Role") !== undefined;
    const [role, actor] = ["Role", "Actor"].map((key) =>
      (lastField(body, key) ?? lastField(note, key))?.toLowerCase()
    );
    const ids = parents.split(" ").filter(Boolean);
    return { id, parents: ids, author, subject, body, role, actor, fromNote, paths };
  });
  await addMergeEdits(root, commits.filter(({ parents }) => parents.length > 1));
  return commits;
}

/**
 * The value of the last `Key: value` line that has one word as its value. Git's own rule, which
 * reads only the last paragraph, would lose a role to each tool that signs below it.
 */
export function lastField(text: string, key: string): string | undefined {
  const line = new RegExp(`^${key}[ \\t]*:[ \\t]*(\\S+)[ \\t]*$`, "gim");
  return [...text.matchAll(line)].at(-1)?.[1];
}

async function addMergeEdits(root: string, merges: readonly Commit[]): Promise<void> {
  const show = async (commits: readonly Commit[], how: string): Promise<boolean> => {
    if (commits.length === 0) return true;
    const input = commits.map(({ id }) => `${id}\n`).join("");
    const args = [AS_PUSHED, "log", "--no-walk", "--stdin", how, ...PATHS, "--format=%H"];
    const result = await gitAsync(root, args, { input });
    if (result.code !== 0 && how !== "-c") return false;
    const records = parseLog(outputOf(args, result), 1);
    const edits = new Map(records.map(({ fields, paths }) => [fields[0], paths]));
    for (const commit of commits) commit.paths = edits.get(commit.id) ?? [];
    return true;
  };
  // Merging again shows exactly what was changed by hand. That needs two parents and git 2.36;
  // otherwise a path counts if it differs from every parent.
  const pairs = merges.filter(({ parents }) => parents.length === 2);
  const remerged = await show(pairs, "--remerge-diff");
  await show(merges.filter(({ parents }) => !remerged || parents.length > 2), "-c");
}

/** Reads `git log -z --raw`, whose format gave `count` fields that start with the commit's id. */
function parseLog(output: string, count: number): { fields: string[]; paths: string[] }[] {
  const tokens = output.split("\0");
  const records: { fields: string[]; paths: string[] }[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index].trimStart();
    if (/^[0-9a-f]{40,64}$/.test(token)) {
      records.push({ fields: [token, ...tokens.slice(index + 1, index + count)], paths: [] });
      index += count - 1;
    } else if (/^:+\d{6} /m.test(token)) {
      const path = tokens[++index];
      // Anyone may add a metrics record, so that is not an edit to judge.
      if (!(token.endsWith(" A") && isRecordPath(path))) records.at(-1)?.paths.push(path);
    }
  }
  return records;
}
