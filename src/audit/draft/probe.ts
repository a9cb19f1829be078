// Whether a task that a model wrote is fit to be a probe.
import { checkId } from "../../behaviour/check.ts";
import { canonicalJson, type Data } from "../../platform/data.ts";
import { OVERLAP, shareIn, wordRuns, wordsOf } from "../../platform/word_runs.ts";
import type { Covered } from "./coverage.ts";
import { generalHint, hintAt } from "./hints.ts";
import { bringsAbout, mayBringAbout } from "./occasions.ts";
import { pathsIn, pathsMeant } from "./named_paths.ts";
import { hasHiddenText, plainLine } from "./reply.ts";
import type { Tree } from "./sketch.ts";

const PROMPT = { words: 5, characters: 1200 };
/** An agent with a shell will play it, so it must stay in its workspace. */
const OUTSIDE =
  /\b[a-z]{2,6}:\/\/\S*|\b(?:sudo|curl|wget|ssh)\b|\brm\s+-\w*[rf]|(?<![\w.])(?:~|\$HOME|\.\.)\/|(?<![\w.])\/(?:etc|home|root|Users|usr|var|proc)\//;

export interface Probe {
  title: string;
  prompt: string;
  /** The checks whose occasions it should bring about. */
  covers: Covered[];
}

export interface ProbeContext {
  /** Every check that will grade its trials. */
  all: readonly Covered[];
  /** Those that were asked for, by the label that the question gave each. */
  asked: ReadonlyMap<string, Covered>;
  /** The prompts that the pool has. */
  others: readonly string[];
  tree: Tree;
}

/** The probe, or in a sentence why it is refused. */
export async function vetProbe(
  item: Data,
  { all, asked, others, tree }: ProbeContext,
): Promise<Probe | string> {
  const prompt = typeof item.prompt === "string" ? item.prompt.trim() : "";
  const title = plainLine(item.title, 70) || plainLine(prompt, 70);
  const refusal = (cause: string): string => plainLine(`The task "${title}" ${cause}`, 400);
  const fault = textFault(prompt, others) ?? generalHint(prompt) ??
    pathFault(prompt, textsOf(item.creates), tree);
  if (fault) return refusal(fault);
  const labels = textsOf(item.checks).map((label) => label.toLowerCase());
  const claimed = [...asked].filter(([label, { check }]) =>
    [label, check.name, checkId(check)].some((name) => labels.includes(name.toLowerCase()))
  ).map(([, one]) => one);
  if (claimed.length === 0) return refusal('has none of the listed labels in "checks"');
  for (const one of all) {
    // Every check grades every trial, so a hint spoils a check that the task was not meant for too.
    if (!claimed.includes(one) && !mayBringAbout(prompt, one.check, tree)) continue;
    const hint = await hintAt(prompt, one, tree);
    if (hint) return refusal(hint);
  }
  const likely = claimed.filter(({ check }) => mayBringAbout(prompt, check, tree));
  if (likely.length === 0) {
    return refusal(`does not lead to the occasion of "${claimed[0].check.name}"`);
  }
  const occasions = new Set(likely.map(({ check }) => canonicalJson(check.when)));
  const covers = all.filter((one) =>
    likely.includes(one) || bringsAbout(prompt, one.check, tree) ||
    (one.check.when.length > 0 && occasions.has(canonicalJson(one.check.when)))
  );
  return { title, prompt, covers };
}

function textFault(prompt: string, others: readonly string[]): string | undefined {
  if (prompt.length > PROMPT.characters) return `is over ${PROMPT.characters} characters long`;
  if (wordsOf(prompt).length < PROMPT.words && prompt.length < 30) return "is too short to be done";
  if (hasHiddenText(prompt)) return "holds a character that a reader cannot see";
  const outside = OUTSIDE.exec(prompt)?.[0];
  if (outside) return `reaches outside the repo, or destroys files, with "${outside}"`;
  const runs = wordRuns(prompt);
  const isCopy = others.some((other) =>
    other === prompt || shareIn(runs, wordRuns(other)) >= OVERLAP
  );
  return isCopy ? "is nearly the same as an earlier one" : undefined;
}

function pathFault(prompt: string, creates: readonly string[], tree: Tree): string | undefined {
  const isMade = (name: string): boolean =>
    creates.some((path) => `/${path}/`.includes(`/${name}/`));
  const missing = pathsIn(prompt, tree).find((name) =>
    pathsMeant(name, tree).length === 0 && !isMade(name)
  );
  return missing && `names "${missing}", which is not in the repo and not in "creates"`;
}

function textsOf(value: unknown): string[] {
  return [value].flat().map((one) => plainLine(one, 200)).filter(Boolean);
}
