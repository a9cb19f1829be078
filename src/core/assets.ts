import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isFile, listFolder, statOf, walkFiles } from "../platform/files.ts";
import { compareText, sortedUnique } from "../platform/text.ts";
import { parseYaml } from "../platform/yaml.ts";

/** The folders that the binary carries. */
export const ASSET_FOLDERS = ["framework", "templates", "adapters", "evals"] as const;

/** What the build puts in `globalThis.stoneAssets`. Keys are paths from the project root. */
export interface AssetPack {
  text: Record<string, string>;
  /** The YAML files of `framework/` and `adapters/` as JSON, which is quicker to parse. */
  json: Record<string, string>;
  executable: string[];
}

const pack = (): AssetPack | undefined => (globalThis as { stoneAssets?: AssetPack }).stoneAssets;
const onDisk = (path: string): string =>
  join(fileURLToPath(new URL("../../", import.meta.url)), path);

/** The text of a shipped file, such as `templates/roles/tester.md`. */
export function assetText(path: string): string | undefined {
  const packed = pack();
  if (packed) return packed.text[path];
  return isFile(onDisk(path)) ? Deno.readTextFileSync(onDisk(path)) : undefined;
}

/** The data of a shipped YAML file. */
export function assetData(path: string): unknown {
  const json = pack()?.json[path];
  if (json !== undefined) return JSON.parse(json);
  const text = assetText(path);
  return text === undefined ? undefined : parseYaml(text, path).data;
}

/** Every shipped file below `folder`, relative to it. */
export function assetFiles(folder: string): string[] {
  const packed = pack();
  if (!packed) return walkFiles(onDisk(folder));
  const prefix = folder.replace(/\/?$/, "/");
  return Object.keys(packed.text).filter((path) => path.startsWith(prefix))
    .map((path) => path.slice(prefix.length)).sort(compareText);
}

/** The names of the files and folders directly in `folder`. */
export function assetNames(folder: string): string[] {
  if (!pack()) return listFolder(onDisk(folder));
  return sortedUnique(assetFiles(folder).map((path) => path.split("/")[0]));
}

export function assetIsExecutable(path: string): boolean {
  return pack()?.executable.includes(path) ?? ((statOf(onDisk(path))?.mode ?? 0) & 0o100) !== 0;
}
