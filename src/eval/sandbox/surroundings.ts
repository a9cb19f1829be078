// What all commands of a project's trials have in common: what is hidden, and what is still shown.
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Project } from "../../config/project.ts";
import { commonGitFolder } from "../../git/folders.ts";
import { listWorkTrees } from "../../git/work_trees.ts";
import { userHome } from "../../harness/launch/home.ts";
import { realPath } from "../../platform/paths.ts";
import { selfFiles } from "../../platform/self.ts";
import { foreignRoots } from "../workspace/way_back.ts";
import { sandboxData } from "./data.ts";
import { followLinks } from "./links.ts";
import type { Access, Rule } from "./view.ts";

/** A file or folder of the user's that a command may use. */
export interface Grant {
  source: string;
  access: Access;
  /** Its path in the trial's home, if tools look for it there. */
  inHome?: string;
}

export interface Surroundings {
  /** The real path of the user's home. */
  home: string;
  /** The real repo's folders, of which only a file or an installed program is ever shown. */
  repo: string[];
  hidden: Rule[];
  grants: Grant[];
  /** `eval.env`. */
  variables: string[];
  /** What stone itself needs where a hook starts it. */
  env: Record<string, string>;
}

export function surroundingsOf({ root, config }: Project): Surroundings {
  const { hides, reads, installs, caches } = sandboxData();
  const repo = [root, ...listWorkTrees(root), commonGitFolder(root)].map(realPath);
  const emptied = (paths: string[], access: Access): Rule[] =>
    paths.flatMap((path) => followLinks(resolve(path))?.real ?? [])
      .filter((path) => path !== dirname(path)).map((path) => ({ path, access }));
  const { files, env } = selfFiles();
  return {
    home: realPath(userHome()),
    repo: foreignRoots(repo),
    hidden: [
      ...emptied([...hides, userHome(), Deno.env.get("TMPDIR") || "/tmp", ...repo], "hide"),
      ...emptied(["/tmp"], "scratch"),
    ],
    grants: [
      ...[...reads, ...config.eval.sandbox_reads, ...files].map((path) => grantOf(path, "read")),
      ...installs.map((path) => grantOf(path, "install")),
      ...caches.map((path) => grantOf(path, "cache")),
    ],
    variables: config.eval.env,
    env,
  };
}

/** `path` is absolute, or from the home. A variable such as CARGO_HOME may have moved the latter. */
export function grantOf(path: string, access: Access): Grant {
  if (isAbsolute(path)) return { source: path, access };
  const inHome = path.replace(/^~\/|\/+$/g, "");
  const [moved] = Object.entries(sandboxData().moved)
    .filter(([name, usual]) =>
      isAbsolute(Deno.env.get(name) ?? "") && `${inHome}/`.startsWith(`${usual}/`)
    )
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, usual]) => join(Deno.env.get(name)!, inHome.slice(usual.length)));
  return { source: moved ?? join(userHome(), inHome), access, inHome };
}
