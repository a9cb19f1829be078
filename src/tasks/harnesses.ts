// What each adapter's `tasks.yaml` says about its harness.
import { adapterIds, adapterSource } from "../harness/adapters.ts";
import { type RepoFiles, workTreeFiles } from "../core/layout.ts";
import { listOf, relativePath, text } from "../platform/fields.ts";
import { findRepoRoot } from "../git/root.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";

const tasksSchema = v.looseObject({
  /** Variables that the harness sets for the commands that it runs. */
  environment: v.optional(listOf(text), []),
  /** The line that makes it load AGENTS.md, and the file that holds the line. */
  import: v.optional(v.looseObject({
    file: relativePath,
    line: text,
    /** What a new file starts with. */
    preamble: v.optional(v.string(), ""),
  })),
});

export type HarnessFacts = v.InferOutput<typeof tasksSchema> & { id: string };

/** The facts of each known harness that has a `tasks.yaml`, whether or not the project uses it. */
export function harnessFacts(project: string): HarnessFacts[] {
  return factsIn(workTreeFiles(findRepoRoot(project) ?? project));
}

/** The same, for the files of a repo. */
export function factsIn(files: RepoFiles): HarnessFacts[] {
  return adapterIds(files).flatMap((id) => {
    const source = adapterSource(files, id, "tasks.yaml");
    return source ? [{ ...parseWith(tasksSchema, source), id }] : [];
  });
}

/** `harness@model` for a caller that did not say. One harness started by another shows as unknown. */
export function detectAuthor(project: string): string {
  const running = harnessFacts(project).filter(({ environment }) =>
    environment.some((name) => Deno.env.get(name))
  );
  if (running.length === 1) return `${running[0].id}@unknown`;
  const user = Deno.env.get("USER") ?? Deno.env.get("USERNAME");
  return running.length === 0 && user && Deno.stdin.isTerminal()
    ? `human@${user}`
    : "unknown@unknown";
}
