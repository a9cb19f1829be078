// A trial's home links to everything in the user's, so that toolchains and caches work. Only the
// folders that a harness reads instructions, skills and hooks from are rebuilt, with just the login.
import { dirname, join } from "node:path";
import { parse as parseToml, stringify as toToml } from "smol-toml";
import { type Data, mapStrings, setAt, tryJson, valueAt } from "../../platform/data.ts";
import { fileError, messageOf } from "../../platform/errors.ts";
import {
  exists,
  isFile,
  isFolder,
  listFolder,
  readText,
  writeAtomic,
} from "../../platform/files.ts";
import { parseJson } from "../../platform/json_edit.ts";
import { fillVariables } from "../variables.ts";
import type { HomeFolder } from "./config.ts";
import { secretsIn } from "./secrets.ts";

type Folders = Record<string, HomeFolder>;

export function buildHome(home: string, folders: Folders): void {
  const hidden = Object.keys(folders);
  if (hidden.length === 0) return;
  mirror(userHome(), home, hidden.map((path) => path.split("/")));
  for (const [path, { login, link }, source] of sourcesOf(folders)) {
    for (const name of [...login, ...link]) linkTo(join(source, name), join(home, path, name));
  }
  const fixed = new Map<string, Data>(
    Object.entries(folders).flatMap(([folder, { sets }]) =>
      Object.entries(sets).map(([name, keys]) => [`${folder}/${name}`, keys] as const)
    ),
  );
  for (const [path, kept] of Object.entries(keptSettings(folders))) {
    const added = mapStrings(fixed.get(path) ?? {}, (text) => fillVariables(text, { home }));
    const data = { ...kept, ...added as Data };
    writeAtomic(
      join(home, path),
      path.endsWith(".toml") ? toToml(data) : JSON.stringify(data),
      0o600,
    );
  }
}

/** Path in the home to the part of the user's settings that a trial gets. */
export function keptSettings(folders: Folders): Record<string, Data> {
  return Object.fromEntries(
    sourcesOf(folders).flatMap(([path, { settings }, source]) =>
      Object.entries(settings).map(([name, keys]) => {
        const all = readSettings(join(source, name));
        const kept = {};
        for (const key of keys) {
          const value = valueAt(all, key);
          if (value !== undefined) setAt(kept, key.split("."), value);
        }
        return [`${path}/${name}`, kept];
      })
    ),
  );
}

export function homeSecrets(folders: Folders): string[] {
  const logins = sourcesOf(folders).flatMap(([, { login }, source]) =>
    login.map((name) => join(source, name)).filter(isFile).map((path) => loginData(readText(path)!))
  );
  return secretsIn([...logins, ...Object.values(keptSettings(folders))]);
}

/** A login is JSON, or lines of `NAME=value`. */
function loginData(text: string): unknown {
  const lines = [...text.matchAll(/(\w+)\s*=\s*["']?([^\s"']+)/g)];
  return tryJson(text) ?? Object.fromEntries(lines.map(([, name, value]) => [name, value]));
}

function readSettings(path: string): unknown {
  const text = readText(path);
  if (!text?.trim()) return undefined;
  if (!path.endsWith(".toml")) return parseJson(text, path).data;
  try {
    return parseToml(text);
  } catch (error) {
    // The rest of the message quotes the file, which may hold a key.
    throw fileError(
      path,
      (error as { line?: number }).line,
      messageOf(error).split("\n")[0],
      "Mend it",
    );
  }
}

function sourcesOf(folders: Folders): [path: string, folder: HomeFolder, source: string][] {
  const variables = Object.fromEntries(
    Object.entries(Deno.env.toObject()).filter(([, value]) => value),
  );
  return Object.entries(folders).map(([path, folder]) => {
    const moved = folder.from && fillVariables(folder.from, variables);
    return [path, folder, moved && moved !== folder.from ? moved : join(userHome(), path)];
  });
}

function userHome(): string {
  return Deno.env.get("HOME") || Deno.env.get("USERPROFILE") || "/nonexistent";
}

function mirror(from: string, to: string, hidden: readonly string[][]): void {
  Deno.mkdirSync(to, { recursive: true });
  for (const name of listFolder(from)) {
    const below = hidden.filter(([first]) => first === name).map((steps) => steps.slice(1));
    if (below.length === 0) linkTo(join(from, name), join(to, name));
    else if (below.every(({ length }) => length > 0)) {
      mirror(join(from, name), join(to, name), below);
    }
  }
}

function linkTo(source: string, path: string): void {
  if (!exists(source)) return;
  Deno.mkdirSync(dirname(path), { recursive: true });
  if (Deno.build.os !== "windows") return Deno.symlinkSync(source, path);
  // These two need no special rights.
  if (isFolder(source)) return Deno.symlinkSync(source, path, { type: "junction" });
  try {
    Deno.linkSync(source, path);
  } catch {
    // The system holds some files of a home open, and no harness needs those.
  }
}
