// The files that a program needs, where it is installed in a folder that a sandbox hides.
import { basename, dirname, join, resolve, sep } from "node:path";
import { exists, isFolder, statOf } from "../../platform/files.ts";
import { relativeInside } from "../../platform/paths.ts";
import { isExecutable } from "../../platform/programs.ts";
import { followLinks } from "./links.ts";

/** What lies beside the `bin` of an installation, and not of any folder. */
const PREFIX_MARKS = ["lib", "libexec", "node_modules", "pyvenv.cfg", "conda-meta"];
const LAUNCHER_BYTES = 8192;
/** A program this far below the home has a folder to itself, unlike one in ~/Downloads. */
const OWN_FOLDER_DEPTH = 3;

/** A folder of PATH, its installation, and that of each program that it links to. */
export function pathFolderFiles(folder: string, home: string): string[] {
  if (!isFolder(folder)) return [];
  const linked = linksIn(folder).flatMap((link) => {
    const real = followLinks(link)?.real;
    return real ? [link, installationOf(real, home)] : [];
  });
  return [folder, prefixOf(followLinks(folder)!.real, home) ?? folder, ...linked];
}

/** A program and its installation. For a launcher script, also the programs that it names. */
export function programFiles(path: string, home: string, seen = new Set<string>()): string[] {
  const real = followLinks(path)?.real;
  if (!real || seen.has(path)) return [];
  seen.add(path);
  return [
    path,
    prefixOf(dirname(path), home) ?? path,
    installationOf(real, home),
    ...namedPrograms(real).flatMap((named) => programFiles(named, home, seen)),
  ];
}

function installationOf(program: string, home: string): string {
  const steps = program.split(sep);
  const packages = steps.indexOf("node_modules");
  if (packages >= 0) return steps.slice(0, packages + 1).join(sep);
  const folder = dirname(program);
  const depth = relativeInside(home, folder)?.split("/").length ?? 0;
  return prefixOf(folder, home) ?? (depth >= OWN_FOLDER_DEPTH ? folder : program);
}

/** The home and ~/.local have a `bin` and a `lib` too, beside all else that a user keeps. */
function prefixOf(folder: string, home: string): string | undefined {
  const prefix = dirname(folder);
  if (basename(folder) === ".bin" && basename(prefix) === "node_modules") return prefix;
  const isPrefix = /^(?:s?bin|shims|condabin)$/.test(basename(folder)) &&
    prefix !== home && prefix !== join(home, ".local") &&
    PREFIX_MARKS.some((name) => exists(join(prefix, name)));
  return isPrefix ? prefix : undefined;
}

function namedPrograms(script: string): string[] {
  if ((statOf(script)?.size ?? Infinity) > LAUNCHER_BYTES) return [];
  try {
    const text = Deno.readTextFileSync(script);
    if (!text.startsWith("#!")) return [];
    return [...text.matchAll(/'(\/[^'\n]+)'|"(\/[^"\n]+)"|(?<=[\s!=])(\/[^\s'";]+)/g)]
      .map(([, single, double, bare]) => resolve(single ?? double ?? bare))
      .filter((path) => followLinks(path) && isExecutable(path));
  } catch {
    return [];
  }
}

/** A folder on PATH may be one that this user cannot list. */
function linksIn(folder: string): string[] {
  try {
    return [...Deno.readDirSync(folder)].filter(({ isSymlink }) => isSymlink)
      .map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
}
