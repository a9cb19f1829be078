import type { Data } from "../platform/data.ts";

/** One thing that a component puts in the repo. `content` is what the manifest's hash covers. */
export type Artifact =
  & { path: string; content: string; overridden?: boolean }
  & (
    | { type: "file"; executable?: boolean }
    | {
      type: "block";
      name: string;
      /** The file that the block imports. */
      imports?: string;
    }
    | { type: "json"; fragment: Data }
  );

export function jsonArtifact(path: string, fragment: Data): Artifact {
  return { type: "json", path, fragment, content: `${JSON.stringify(fragment, null, 2)}\n` };
}

/** Where the config's `overrides` keeps an edit of an artifact of the component `id`. */
export function overrideKey(id: string, path: string, blockName: string = id): string {
  return blockName === id ? path : `${path}#${blockName}`;
}
