// What a harness needs of the user's machine to reach its model from inside a sandbox.
import { isAbsolute, join } from "node:path";
import { isFile } from "../../platform/files.ts";
import type { LaunchConfig } from "./config.ts";
import { type Folders, keptSettings, linkedFiles, loginFiles, userHome } from "./home.ts";

export interface HarnessNeeds {
  /** The folders of its home in a sandbox. */
  folders: Folders;
  variables: string[];
  reads: string[];
  writes: string[];
  caches: string[];
}

/**
 * What its eval.yaml lists, and each variable and file that the user's settings for it name, such
 * as the variable that holds a provider's key, or a script that prints one.
 */
export function harnessNeeds(config: LaunchConfig, home: string): HarnessNeeds {
  const own = Deno.env.toObject();
  const endpoint = Object.keys(own).filter((name) =>
    config.endpoint_variables && new RegExp(config.endpoint_variables).test(name)
  );
  const settings = [JSON.stringify(keptSettings(config.home)), ...endpoint.map((name) => own[name])]
    .join("\n");
  const words = new Set(settings.match(/\b[A-Z][A-Z\d_]+\b/g));
  const parts = config.sandbox.filter(({ when }) => !when || own[when] || words.has(when));
  const folders = { ...config.home };
  for (const [path, added] of parts.flatMap((part) => Object.entries(part.home))) {
    const { sets = {} } = folders[path] ??= added;
    const more = Object.entries(added.sets).map((
      [name, keys],
    ) => [name, { ...sets[name], ...keys }]);
    folders[path] = { ...folders[path], sets: { ...sets, ...Object.fromEntries(more) } };
  }
  const files = (settings.match(/(?<![\w/:.])~?\/[^\s"'\\{}]+|(?<=file:)~?\/[^\s"'\\{}]+/g) ?? [])
    .filter((path) => isFile(isAbsolute(path) ? path : join(userHome(), path.slice(1))));
  return {
    folders,
    variables: [...endpoint, ...words, ...parts.flatMap((part) => part.variables)],
    reads: [
      ...linkedFiles(home, folders).map(({ source }) => source),
      ...files,
      ...parts.flatMap((part) => part.reads),
    ],
    writes: loginFiles(home, folders).map(({ source }) => source),
    caches: parts.flatMap((part) => part.caches),
  };
}
