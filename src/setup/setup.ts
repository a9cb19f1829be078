import { adapterIds } from "../config/adapters.ts";
import { loadCatalogue } from "../config/catalogue.ts";
import { parseConfig } from "../config/config.ts";
import { CONFIG_PATH, type RepoFiles, workTreeFiles } from "../config/layout.ts";
import { profileIds } from "../config/profiles.ts";
import { StoneError } from "../platform/errors.ts";
import { patternFault } from "../platform/glob.ts";
import { suggestion } from "../platform/suggest.ts";
import { renderRepo, type RenderResult } from "../render/render.ts";
import { type Answers, answersOf } from "./answers.ts";
import { changedConfigText, newConfigText } from "./config_text.ts";
import { detect, type Detected } from "./detect.ts";

/** What setup starts from. */
export interface Start extends Detected {
  root: string;
  files: RepoFiles;
  /** The config that the repo has. Then `answers` are its values, and not what was detected. */
  existing?: string;
}

export function startSetup(root: string): Start {
  const files = workTreeFiles(root);
  const detected = detect(root);
  const existing = files.read(CONFIG_PATH);
  if (!existing?.trim()) return { ...detected, root, files };
  const answers = answersOf(parseConfig(existing).config, detected.answers.branch);
  return { ...detected, root, files, existing, answers, guesses: {} };
}

/** Refuses answers that name something unknown, before any question is asked. */
export function checkAnswers({ files }: Start, given: Partial<Answers>): void {
  const known = (noun: string, ids: readonly string[] = [], all: () => string[]): void => {
    const unknown = ids.find((id) => !all().includes(id));
    if (unknown === undefined) return;
    throw new StoneError(`There is no ${noun} "${unknown}"`, { hint: suggestion(unknown, all()) });
  };
  known("harness", given.harness, () => adapterIds(files));
  known("profile", given.profiles, () => profileIds(files));
  known("component", Object.keys(given.components ?? {}), () => {
    return loadCatalogue(files).map(({ id }) => id);
  });
  for (const pattern of [given.source, given.tests, given.checks].flatMap((list) => list ?? [])) {
    const fault = patternFault(pattern);
    if (fault) throw new StoneError(`Cannot use the path "${pattern}": ${fault}`);
  }
}

export function configTextFor(
  { files, existing, answers: before }: Start,
  answers: Answers,
): string {
  return existing
    ? changedConfigText(files, existing, before, answers)
    : newConfigText(files, answers);
}

/** Writes the config and renders it, in one step; on any fault or drift, nothing. */
export function applySetup(start: Start, answers: Answers, dryRun: boolean): RenderResult {
  const configText = configTextFor(start, answers);
  return renderRepo(start.root, { configText, keepForeign: true, dryRun });
}
