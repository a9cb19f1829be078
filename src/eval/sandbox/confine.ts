// Turns one command of a trial into what a sandbox is told: its view of the disk and its variables.
import { basename, delimiter, isAbsolute, join } from "node:path";
import { linkIntoHome } from "../../harness/launch/home.ts";
import { exists, isFolder } from "../../platform/files.ts";
import { probe } from "../../platform/probe.ts";
import { requireProgram } from "../../platform/programs.ts";
import type { ExecutorOptions } from "../executor.ts";
import { followLinks, type Link } from "./links.ts";
import { pathFolderFiles, programFiles } from "./programs.ts";
import { type Grant, grantOf, type Surroundings } from "./surroundings.ts";
import { admittedVariables } from "./variables.ts";
import { accessAt, isEmptied, isWithin, type Rule, type View, viewOf } from "./view.ts";

/** The rest of a trial's folder is stone's, and a link put there could lead its writes outside. */
const WRITABLE = ["repo", "tmp", "home"];

export interface Confined {
  /** With the program's full path. */
  argv: string[];
  env: Record<string, string>;
  view: View;
}

interface Shown {
  rules: Rule[];
  links: Link[];
}

export class Confiner {
  readonly #pathFolders = new Map<string, Shown>();
  readonly #hidden: Rule[];

  /** Without `layers`, a cache is not shown, and an install is read-only. */
  constructor(private readonly around: Surroundings, private readonly layers: boolean) {
    this.#hidden = viewOf(around.hidden, []).rules;
  }

  /** Also makes the trial's home, with links to the toolchains that the command can see. */
  confine([name, ...args]: readonly string[], options: ExecutorOptions): Confined {
    const { trialFolder, inherited = {}, variables = [] } = options;
    const home = join(trialFolder, "home");
    const admitted = admittedVariables(inherited, [...this.around.variables, ...variables]);
    const env: Record<string, string> = {
      ...admitted,
      ...this.around.env,
      HOME: home,
      // pip installs there when the shared environment is read-only.
      PATH: [admitted.PATH, join(home, ".local/bin")].filter(Boolean).join(delimiter),
      GIT_CONFIG_GLOBAL: join(home, ".gitconfig"),
      ...options.env,
    };
    env.STONE_PATH = env.PATH;
    const program = requireProgram(name, env.PATH, options.cwd);
    const own = WRITABLE.map((part) => join(trialFolder, part));
    for (const folder of own) Deno.mkdirSync(folder, { recursive: true });
    writeProfiles(home);
    const grants = this.#grants(options);
    for (const { source, inHome } of grants) if (inHome) linkIntoHome(home, inHome, source);

    // What lies in the trial is the agent's to change, so it must never decide what is shown.
    const isUsers = (path: string): boolean => isAbsolute(path) && !isWithin(trialFolder, path);
    const { PATH: _path, TMPDIR: _a, TMP: _b, TEMP: _c, ...others } = admitted;
    const named = Object.values(others).flatMap((value) => value.split(delimiter));
    const parts = [
      shownBy(grants),
      ...env.PATH.split(delimiter).filter(isUsers).map((folder) => this.#pathFolder(folder)),
      this.#found(named.filter(isUsers)),
      this.#found(isUsers(program) ? programFiles(program, this.around.home) : []),
    ];
    const rules: Rule[] = [
      ...this.around.hidden,
      ...parts.flatMap((part) => part.rules),
      { path: trialFolder, access: "read" },
      ...own.map((path): Rule => ({ path, access: "write" })),
    ];
    return {
      argv: [program, ...args],
      env,
      view: viewOf(rules, parts.flatMap((part) => part.links)),
    };
  }

  #grants({ reads = [], writes = [], caches = [] }: ExecutorOptions): Grant[] {
    return [
      ...this.around.grants,
      ...reads.map((path) => grantOf(path, "read")),
      ...writes.map((path) => grantOf(path, "write")),
      ...caches.map((path) => grantOf(path, "cache")),
    ].flatMap((grant): Grant[] => {
      if (!followLinks(grant.source)) return [];
      if (grant.access !== "cache" && grant.access !== "install") return [grant];
      if (this.layers && isFolder(grant.source)) return [grant];
      return grant.access === "install" ? [{ ...grant, access: "read" }] : [];
    });
  }

  /** Kept, since a folder such as /usr/bin has hundreds of links to follow. */
  #pathFolder(folder: string): Shown {
    if (!this.#pathFolders.has(folder)) {
      this.#pathFolders.set(folder, this.#found(pathFolderFiles(folder, this.around.home)));
    }
    return this.#pathFolders.get(folder)!;
  }

  /** Paths that stone found by itself. Of the real repo, no folder of source is among them. */
  #found(paths: readonly string[]): Shown {
    const { rules, links } = shownBy(paths.map((source) => ({ source, access: "read" })));
    const isHidden = ({ path }: { path: string }): boolean =>
      isEmptied(accessAt(this.#hidden, path));
    const isSource = ({ path }: Rule): boolean =>
      this.around.repo.some((root) => isWithin(root, path)) && isFolder(path) &&
      basename(path) !== "node_modules" && !exists(join(path, "pyvenv.cfg"));
    return {
      rules: rules.filter((rule) => isHidden(rule) && !isSource(rule)),
      links: links.filter(isHidden),
    };
  }
}

/** A login shell resets PATH, and the user's profile, which would restore it, is hidden. */
function writeProfiles(home: string): void {
  for (const path of [".profile", ".zprofile"].map((name) => join(home, name))) {
    if (probe(Deno.lstatSync, path)) continue;
    Deno.writeTextFileSync(path, 'export PATH="${STONE_PATH:-$PATH}"\n', { createNew: true });
  }
}

function shownBy(grants: readonly Grant[]): Shown {
  const found = grants.flatMap(({ source, access }) => {
    const way = followLinks(source);
    return way ? [{ rule: { path: way.real, access }, links: way.links }] : [];
  });
  return { rules: found.map(({ rule }) => rule), links: found.flatMap(({ links }) => links) };
}
