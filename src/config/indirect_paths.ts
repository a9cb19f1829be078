// A protected file can be changed without touching its path: through the file that it links to, or
// one that it imports. Those are protected with it.
import { posix } from "node:path";
import { HOME, type LinkedFiles, MANIFEST_PATH, RULES_PATHS } from "../core/layout.ts";
import type { ProtectedArea } from "../core/roles.ts";
import { type Adapter, allAdapters } from "../harness/adapters.ts";
import { defaultLoads } from "../harness/load_map/default_loads.ts";
import { importerMatcher, importsOf } from "../harness/load_map/import_reach.ts";
import { unlessRefused } from "../platform/errors.ts";
import { isGlob, pathMatcher } from "../platform/glob.ts";
import type { Config } from "./config.ts";
import { entriesBelow, routeOf } from "./links.ts";
import { areaPatterns, type IndirectPath } from "./permissions.ts";

type Reached = Omit<IndirectPath, "area">;

/** The paths outside each protected area that decide what the area holds. */
export function indirectPaths(given: LinkedFiles, config: Config): IndirectPath[] {
  const files = remembering(given);
  const patternsOf = (area: ProtectedArea): string[] => areaPatterns(files, config, area);
  const named = (area: ProtectedArea): string[] =>
    patternsOf(area).filter((pattern) => !isGlob(pattern))
      .map((path) => posix.normalize(path).replace(/^\/|\/$/g, ""));
  const settings = [
    ...RULES_PATHS,
    MANIFEST_PATH,
    ...named("settings").filter((path) => path !== HOME && !path.startsWith(".git/")),
  ].flatMap((path) => entriesBelow(files, path));
  const instructions = config.protect_instruction_files
    ? files.paths().filter(pathMatcher(patternsOf("instructions")))
    : [];
  const adapters = allAdapters(files);
  const withImports = (paths: string[]): Reached[] => [
    ...linkedFrom(files, paths),
    ...importedBy(files, adapters, paths),
  ];
  // A link among the tests may well lead to the source, so only the named paths are followed.
  const reached: [ProtectedArea, Reached[]][] = [
    ["settings", withImports(settings)],
    ["instructions", withImports(instructions)],
    ["tests", linkedFrom(files, named("tests"))],
    ["checks", linkedFrom(files, named("checks"))],
    ["specs", linkedFrom(files, named("specs"))],
  ];
  return reached.flatMap(([area, found]) => {
    const kept: IndirectPath[] = [];
    const isInArea = pathMatcher(patternsOf(area));
    for (const one of found.filter(({ path }) => !isInArea(path))) {
      if (!kept.some(({ path }) => `${one.path}/`.startsWith(`${path}/`))) {
        kept.push({ ...one, area });
      }
    }
    return kept;
  });
}

/** Where those of the paths lead that pass through a symlink, with each link on the way. */
export function linkedFrom(files: LinkedFiles, paths: readonly string[]): Reached[] {
  return paths.flatMap((from) => {
    const { links, end = "." } = routeOf(files, from);
    // A link to a folder that holds it would protect all of that folder.
    if (links.length === 0 || end === "." || from.startsWith(`${end}/`)) return [];
    const onTheWay = links.filter((link) => !`${from}/`.startsWith(`${link}/`));
    return [...onTheWay, end].map((path) => ({ path, how: `${from} links to it` }));
  });
}

/** The files that any of the harnesses loads through the imports of those among `paths`. */
export function importedBy(
  files: LinkedFiles,
  adapters: readonly Adapter[],
  paths: readonly string[],
): Reached[] {
  const real = (path: string): string | undefined => routeOf(files, path).end;
  const textAt = (path: string): string | undefined =>
    real(path) && unlessRefused(() => files.read(path));
  // A package's name or a person's handle has the same sign as an import.
  const namesFile = (path: string): boolean =>
    !isGlob(path) && (/\.(?:md|mdc|mdx|txt)$/i.test(path) || textAt(path) !== undefined);
  return adapters.flatMap((adapter) => {
    const loads = adapter.loads ?? defaultLoads(adapter);
    return paths.filter(importerMatcher(loads)).flatMap((from) =>
      importsOf(loads, (path) => textAt(path) ?? "", (path) => real(path) ?? path, from)
        .filter(namesFile)
        .flatMap((path) => [path, ...linkedFrom(files, [path]).map((linked) => linked.path)])
        .map((path) => ({ path, how: `${from} imports it` }))
    );
  });
}

/** Each route asks again about the folders that it passes. */
function remembering(files: LinkedFiles): LinkedFiles {
  const targets = new Map<string, string | undefined>();
  return {
    ...files,
    linkAt(path): string | undefined {
      if (!targets.has(path)) targets.set(path, files.linkAt(path));
      return targets.get(path);
    },
  };
}
