// Which files belong to a skill. A SKILL.md that sits among other work does not own that work.
import { posix } from "node:path";
import { groupBy } from "../platform/data.ts";

export const SKILL_FILE = "SKILL.md";

const PACKAGE_FILE =
  /^(?:package\.json|deno\.jsonc?|pyproject\.toml|setup\.(?:py|cfg)|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|build\.sbt|composer\.json|Gemfile|mix\.exs|pubspec\.yaml|Package\.swift|CMakeLists\.txt|[^/]+\.(?:gemspec|[cf]sproj|cabal))$/;
const SKILL_PART = /^(?:SKILL\.md|LICENSE(?:\.\w+)?|(?:references|assets|scripts)\/.+)$/;

/**
 * Those of `paths` that belong to the skills among them; all of them if none is a SKILL.md. It
 * reads no file, so it also narrows the list that an earlier release stored.
 */
export function skillFiles(paths: readonly string[]): string[] {
  const folders = skillFolders(paths).sort((a, b) => b.length - a.length);
  if (folders.length === 0) return [...paths];
  const folderOf = (path: string): string =>
    folders.find((folder) => path.startsWith(`${folder}/`)) ?? ".";
  const whole = new Set(
    [...groupBy(paths, folderOf)].filter(([folder, inside]) =>
      ownsFolder(folder, inside.map((path) => path.slice(folder.length + 1)))
    ).map(([folder]) => folder),
  );
  return paths.filter((path) => posix.basename(path) === SKILL_FILE || whole.has(folderOf(path)));
}

/** The folder of each SKILL.md in `paths`. */
export function skillFolders(paths: readonly string[]): string[] {
  return paths.filter((path) => posix.basename(path) === SKILL_FILE).map(posix.dirname);
}

/** True for a path below a folder that is named for skills. */
export function isAmongSkills(path: string): boolean {
  return /(?:^|\/)skills?\/./.test(path);
}

function ownsFolder(folder: string, names: readonly string[]): boolean {
  if (folder === ".") return false;
  // In a harness's own folder, a package file describes the skill's scripts.
  if (/(?:^|\/)\.[^/]+\/skills?\/./.test(folder)) return true;
  if (names.some((name) => PACKAGE_FILE.test(name))) return false;
  const isNamedSo = isAmongSkills(folder) || posix.basename(folder) === "skill";
  return isNamedSo || names.every((name) => SKILL_PART.test(name));
}
