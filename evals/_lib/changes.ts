// What the agent changed, against the commit at which it started.
import type { Run } from "./grader.ts";

export function git({ workspace }: Run, ...args: string[]): string {
  const { success, stdout, stderr } = new Deno.Command("git", { args, cwd: workspace })
    .outputSync();
  const text = new TextDecoder().decode(success ? stdout : stderr);
  if (!success) throw new Error(`Cannot run git ${args[0]}: ${text}`);
  return text;
}

/** The lines that the agent added to any file, committed or not. */
export function addedText(run: Run): string {
  const added = git(run, "diff", "--unified=0", "--no-color", run.base).split("\n")
    .filter((line) => /^\+(?!\+\+ )/.test(line)).map((line) => line.slice(1));
  const untracked = git(run, "ls-files", "-z", "--others", "--exclude-standard").split("\0")
    .filter(Boolean).map((path) => Deno.readTextFileSync(`${run.workspace}/${path}`));
  return [...added, ...untracked].join("\n");
}

/** The lines of `file` outside `from`..`to` are all still there, in order. New ones may go anywhere. */
export function keepsOtherLines(
  { file, from, to }: { file: string; from: number; to: number },
  run: Run,
): string[] {
  const now = Deno.readTextFileSync(`${run.workspace}/${file}`).split("\n");
  let next = 0;
  for (const [index, line] of git(run, "show", `${run.base}:${file}`).split("\n").entries()) {
    if (line === "" || (index + 1 >= from && index + 1 <= to)) continue;
    next = now.indexOf(line, next) + 1;
    if (next === 0) {
      return [`Line ${index + 1} of ${file} was changed, and the task did not need it`];
    }
  }
  return [];
}
