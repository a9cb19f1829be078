import { StoneError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/hash.ts";
import { refuseUnknown } from "../../platform/suggest.ts";
import type { Arm } from "../arms.ts";
import type { Evaluation } from "../evaluation.ts";
import { WORDINGS_FOLDER } from "../scenarios/folder.ts";
import { readWording, wordingFiles, wordingsFolder } from "./load.ts";

export interface ArmChoice {
  /** By default all but the wordings. */
  variants?: readonly string[];
  /** Adds every wording that the eval has. */
  wordings?: boolean;
}

/** The arms to play. A wording is always played beside the current text and its absence. */
export function chooseArms(evaluation: Evaluation, { variants = [], wordings }: ArmChoice): Arm[] {
  const { project, subject, design: { arms } } = evaluation;
  const folder = wordings
    ? wordingsFolder(project, subject)
    : `${evaluation.path}/${WORDINGS_FOLDER}`;
  const own = [...arms.map(({ name }) => name), "both"];
  const files = evaluation.suite.variants
    ? new Map<string, string>()
    : wordingFiles(project, folder);
  const named = variants.filter((name) => !own.includes(name));
  refuseUnknown("variant", named, [...arms.map(({ name }) => name), ...files.keys()]);
  if (!wordings && named.length === 0) {
    const all = variants.length === 0 || variants.includes("both");
    return arms.filter(({ name }) => all || variants.includes(name));
  }
  wordingsFolder(project, subject);
  if (files.size === 0) {
    throw new StoneError(
      `Cannot compare wordings of ${subject.id}: "${folder}" holds no .md file`,
      {
        hint: `Run \`stone eval wording ${subject.id} short\` to start one`,
      },
    );
  }
  const chosen = [...files].filter(([name]) => wordings || named.includes(name));
  return [
    ...arms,
    ...chosen.map(([name, path]) => {
      const { text } = readWording(project, subject, name, path);
      return { name, off: [], replaced: { [subject.id]: text } };
    }),
  ];
}

/** By name, the hash of the text of each wording among `arms`. Undefined if there is none. */
export function wordingHashes(arms: readonly Arm[]): Record<string, string> | undefined {
  const hashes = arms.flatMap(({ name, replaced }) =>
    Object.values(replaced).map((text) => [name, sha256(text).slice(0, 16)])
  );
  return hashes.length > 0 ? Object.fromEntries(hashes) : undefined;
}
