import type { SharedFile } from "../manifest/manifest.ts";
import type { Part, Piece } from "./pieces.ts";

/** A person's change to something generated, or a person's own file where stone would write. */
export interface Drift {
  /** The components that share the piece. */
  ids: string[];
  path: string;
  /** `edited`: stone wrote it once. `foreign`: it never did. */
  cause: "edited" | "foreign";
  /** What stone would write; empty where it would remove the piece. */
  generated: string;
  found: string;
  /** What `--keep` saves: component id, then the key in the config's `overrides`, then the text. */
  overrides: [id: string, key: string, text: string][];
  /** Undefined until someone decides. */
  settled?: "keep" | "discard";
}

/** All that is known about one file on disk. */
export interface FileInput {
  path: string;
  /** As saved, with its own line ends; undefined if the file is absent. */
  text: string | undefined;
  wanted: Piece[];
  recorded: Part[];
  shared: SharedFile;
  /** The command that marks a component's own entry in a settings file. */
  markerOf(id: string): string | undefined;
  /** Records a drift, and answers with what was decided about it. */
  report(drift: Drift): Drift["settled"];
}

export interface FileOutcome {
  /** Undefined: the file should not exist. */
  text: string | undefined;
  /** The wanted pieces that stone now owns. */
  owned: Piece[];
  /** Undefined once stone owns nothing in a shared file, and for a whole file. */
  shared?: SharedFile;
  notices?: string[];
}

export function idsOf(parts: readonly Part[]): string[] {
  return [...new Set(parts.map(({ id }) => id))];
}
