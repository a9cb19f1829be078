import { join } from "node:path";
import type { Project } from "../config/project.ts";
import { realPath } from "../platform/paths.ts";

/** The fewest folders that give every configured harness a copy of each skill. */
export function skillFolders({ root, adapters }: Project): string[] {
  const chosen: string[] = [];
  let waiting = adapters.filter(({ skill_folders }) => skill_folders.length > 0).map((
    { skill_folders },
  ) =>
    skill_folders.map((path) => ({
      path: path.replace(/\/$/, ""),
      real: realPath(join(root, path)),
    }))
  );
  while (waiting.length > 0) {
    const readers = (real: string): number =>
      waiting.filter((list) => list.some((folder) => folder.real === real)).length;
    // A harness with one folder forces it, and that folder may serve the others.
    const options = waiting.find((list) => list.length === 1) ?? waiting.flat();
    const best = options.reduce((a, b) => readers(b.real) > readers(a.real) ? b : a);
    chosen.push(best.path);
    waiting = waiting.filter((list) => !list.some(({ real }) => real === best.real));
  }
  return chosen;
}
