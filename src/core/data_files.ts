import { sortedUnique } from "../platform/text.ts";
import { parseYaml, plainSource, type Source } from "../platform/yaml.ts";
import { assetData, assetNames } from "./assets.ts";
import { HOME, type RepoFiles } from "./layout.ts";

/** A shipped YAML file, or undefined. */
export function shippedSource(path: string): Source | undefined {
  const data = assetData(path);
  return data === undefined ? undefined : { ...plainSource(data, path), exact: true };
}

/** A YAML file below the repo's `.cornerstone/`, or undefined. */
export function repoSource(files: RepoFiles, path: string): Source | undefined {
  const text = files.read(`${HOME}/${path}`);
  return text === undefined ? undefined : parseYaml(text, `${HOME}/${path}`);
}

/** The stems of the YAML files in `framework/<folder>` and in the repo's `.cornerstone/<folder>`. */
export function dataIds(files: RepoFiles, folder: string): string[] {
  return sortedUnique(
    [...assetNames(`framework/${folder}`), ...files.list(`${HOME}/${folder}`)]
      .filter((name) => name.endsWith(".yaml")).map((name) => name.slice(0, -".yaml".length)),
  );
}
