import { loadCatalogue } from "../config/catalogue.ts";
import { parseConfig } from "../config/config.ts";
import { profileIds } from "../config/profiles.ts";
import { CONFIG_PATH, type RepoFiles, workTreeFiles } from "../core/layout.ts";
import { isBranchName } from "../git/refs.ts";
import { adapterIds } from "../harness/adapters.ts";
import { valueAt } from "../platform/data.ts";
import { StoneError } from "../platform/errors.ts";
import { patternFault } from "../platform/glob.ts";
import { isPlainRelative } from "../platform/paths.ts";
import { suggestion } from "../platform/suggest.ts";
import { type Answers, answersOf, type ConfigAnswers } from "./answers.ts";
import { changedConfigText, factsText, newConfigText } from "./config_text.ts";
import { detect, type Detected } from "./detect.ts";
import { CONFIG_SCHEMA_COMMENT, CONFIG_SCHEMA_PATH } from "./editor_schemas.ts";

/** What setup starts from. */
export interface Start extends Detected {
  root: string;
  files: RepoFiles;
  /** The config that the repo has. Then `answers` are its values, and not what was detected. */
  existing?: string;
  /** What that config says. It differs from `answers` where setup would add the workflow. */
  stored?: ConfigAnswers;
}

/** The answers to propose: the config's if there is one, and what is detected for the rest. */
export function startSetup(root: string): Start {
  const files = workTreeFiles(root);
  const detected = detect(root);
  const existing = files.read(CONFIG_PATH);
  if (!existing?.trim()) return { ...detected, root, files };
  const { branch, stele } = detected.answers;
  const { config, source } = parseConfig(existing);
  const stored = answersOf(config, branch);
  const answers = { ...stored, stele, pre_push: false, trailer_hook: false };
  const start = { ...detected, root, files, existing, stored, answers, guesses: {} };
  if (stored.profiles.length > 0) return start;

  // A config with no workflow has not answered the workflow's questions.
  const { profiles, tests, inline_tests, checks, ci } = detected.answers;
  const hasCi = ["ci.provider", "delivery"].some((key) => valueAt(source.data, key));
  const open = {
    profiles,
    ...stored.tests.length === 0 && { tests },
    ...stored.inline_tests.length === 0 && { inline_tests },
    ...stored.checks.length === 0 && { checks },
    ...!hasCi && { ci },
  };
  const guesses = Object.entries(detected.guesses).filter(([key]) => key in open);
  return { ...start, answers: { ...answers, ...open }, guesses: Object.fromEntries(guesses) };
}

/** The first config of a repo that only tracks its own set-up, from what is detected. */
export function trackingConfigText(root: string, owner?: string): string {
  const { answers, guesses } = detect(root);
  const facts = { ...answers, owner: owner ?? answers.owner, ...guesses.tests && { tests: [] } };
  return `${CONFIG_SCHEMA_COMMENT}\n${factsText(workTreeFiles(root), facts)}`;
}

/** Refuses answers that name something unknown, before any question is asked. */
export function checkAnswers({ files, root }: Start, given: Partial<Answers>): void {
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
  const paths = [given.source, given.tests, given.inline_tests, given.checks].flatMap((list) =>
    list ?? []
  );
  const fault = paths.map(pathFault).find(Boolean) ??
    (given.branch && branchFault(root, given.branch) ||
      given.release_url && releaseUrlFault(given.release_url));
  if (fault) throw new StoneError(fault);
}

/** Why a job could not download from the address; undefined if it could. */
export function releaseUrlFault(url: string): string | undefined {
  return /^(?:https?|file):\/\/\S+$/i.test(url) && URL.canParse(url)
    ? undefined
    : `Cannot use "${url}": give an https, http or file address`;
}

/** Why the name cannot be a branch's; undefined if it can. */
export function branchFault(root: string, name: string): string | undefined {
  return isBranchName(root, name)
    ? undefined
    : `Cannot use "${name}": git allows no branch of that name`;
}

/** Why the pattern cannot stand in the config; undefined if it can. */
export function pathFault(pattern: string): string | undefined {
  const leaves = isPlainRelative(pattern) ? undefined : "give it from the top of the repo";
  const fault = patternFault(pattern) ?? leaves;
  return fault && `Cannot use the path "${pattern}": ${fault}`;
}

/** A new config, or the existing one with only the changed answers edited in. */
export function configTextFor(
  { files, existing, stored }: Start,
  answers: Answers,
): string {
  if (!existing || !stored) return `${CONFIG_SCHEMA_COMMENT}\n${newConfigText(files, answers)}`;
  const text = changedConfigText(files, existing, stored, answers);
  // Once the schema is there, a config without the comment is one whose owner removed it.
  const isWired = text.includes("yaml-language-server") || files.read(CONFIG_SCHEMA_PATH);
  return isWired ? text : `${CONFIG_SCHEMA_COMMENT}\n${text}`;
}
